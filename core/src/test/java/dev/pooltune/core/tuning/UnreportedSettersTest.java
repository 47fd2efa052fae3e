package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.KEEP_ALIVE_TIME;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;
import static dev.pooltune.core.settings.SettingText.parsePairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.tuning.Tuning.Step;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A pool like Tomcat's, with a core size of 2 and a maximum of 4, that must be read. */
class UnreportedSettersTest {
  private final FakePool pool = FakePool.bounded(QueueKind.THREADS_FIRST, 10);
  private final Tuned tuned;

  UnreportedSettersTest() {
    pool.reports = false;
    tuned = new Tuned(pool);
  }

  @Test
  void withoutAnOverrideNothingIsEverWritten() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      // Any reading, also one that a setter has torn or overtaken.
      pool.with(CORE_POOL_SIZE, random.nextInt(4)).with(MAXIMUM_POOL_SIZE, 1 + random.nextInt(4));
      tuned.read();
      pool.with(CORE_POOL_SIZE, random.nextInt(4));
      tuned.finish(tuned.tuning.reconcile()).file("").reset();
    }
    assertThat(pool.writes).isEmpty();
  }

  @Test
  void onlyWhatAnOverrideDecidesOrReleasesIsWritten() {
    pool.with(CORE_POOL_SIZE, 0);
    tuned.jmx("maximumPoolSize=50").reconcile().jmx("keepAliveTime=1s").reset().reconcile();
    assertThat(pool.writes)
        .containsExactly(
            parsePairs("maximumPoolSize=50"),
            parsePairs("keepAliveTime=1s"),
            parsePairs("maximumPoolSize=4,keepAliveTime=60s"));
  }

  @Test
  void aResetNeverRestoresACoreSizeThatWas0ForAMoment() {
    pool.with(CORE_POOL_SIZE, 0);
    tuned.jmx("corePoolSize=3").reset().has("corePoolSize=2").jmx("corePoolSize=3");

    pool.with(CORE_POOL_SIZE, 0);
    tuned.read();
    pool.with(CORE_POOL_SIZE, 3);
    tuned.reconcile();
    pool.with(CORE_POOL_SIZE, 0);
    tuned.reconcile().has("corePoolSize=3").reset().has("corePoolSize=2");
  }

  @Test
  void aReadingThatOurWriteHasOvertakenIsNotTheApplicationsChange() {
    tuned.jmx("maximumPoolSize=50");
    long readAt = System.nanoTime();
    Settings stale = pool.settings;
    Step step = tuned.tuning.change(parsePairs("maximumPoolSize=60"));
    tuned.read();
    pool.onReact = before -> tuned.tuning.found(stale, System.nanoTime());
    tuned.finish(step).tuning.found(stale, readAt);

    assertThat(tuned.tuning.describeOverrides())
        .containsExactly("maximumPoolSize=60 (jmx; application: 4)");
  }

  @Test
  void stepsThatOvertakeEachOtherLeaveTheLaterValue() {
    Step first = tuned.tuning.change(parsePairs("maximumPoolSize=50"));
    Step second = tuned.tuning.change(parsePairs("maximumPoolSize=60"));
    tuned.finish(second).finish(first).has("maximumPoolSize=60");
  }

  @Test
  void aStepThatNobodyCarriedOutIsMadeUpFor() {
    assertThat(tuned.tuning.change(parsePairs("maximumPoolSize=50"))).isNotNull();
    tuned.has("maximumPoolSize=4").reconcile().has("maximumPoolSize=50");
  }

  @Test
  void aWriteThatFailsHalfWayIsNeitherRepeatedNorTakenForTheApplications() {
    pool.onReact =
        before -> {
          pool.with(KEEP_ALIVE_TIME, before.keepAliveNanos());
          throw new IllegalStateException("refused");
        };
    assertThatIllegalStateException().isThrownBy(() -> tuned.jmx("maxPoolSize=9,keepAliveTime=1s"));
    pool.onReact = before -> {};

    tuned.reconcile().has("maxPoolSize=9,keepAliveTime=60s").reset().has("maxPoolSize=4");
  }

  @Test
  void theHostsSettersRunWithoutTheTuningLock() {
    pool.onReact = before -> assertThat(Thread.holdsLock(tuned.tuning)).isFalse();
    tuned.jmx("maximumPoolSize=50").has("maximumPoolSize=50");
  }

  @Test
  void aLineThatThePoolHasUndoneIsJudgedAgain() {
    tuned.file("mail.maximumPoolSize=3");
    pool.veto = wanted -> wanted.maximumPoolSize() < 4 ? "It needs four threads." : null;
    pool.with(MAXIMUM_POOL_SIZE, 4);
    tuned.reconcile().has("maximumPoolSize=4");
    assertThat(tuned.tuning.fileProblems().values()).containsExactly("It needs four threads.");
  }
}
