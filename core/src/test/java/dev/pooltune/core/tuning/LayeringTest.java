package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.ALLOW_CORE_THREAD_TIME_OUT;
import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.KEEP_ALIVE_TIME;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.pool.QueueKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
  @Test
  void jmxLiesOverTheFileAndTheFileOverTheApplication() {
    Tuned tuned = new Tuned(FakePool.bounded(QueueKind.RESIZABLE, 10));

    tuned.file("mail.queueCapacity=20").has("queueCapacity=20");
    assertThat(tuned.tuning.describeOverrides())
        .containsExactly("queueCapacity=20 (file; application: 10)");
    tuned.jmx("queueCapacity=30").file("mail.queueCapacity=25").has("queueCapacity=30");
    assertThat(tuned.tuning.describeOverrides())
        .containsExactly("queueCapacity=30 (jmx; application: 10)");
    tuned.reset().has("queueCapacity=25").file("").has("queueCapacity=10");
    assertThat(tuned.tuning.describeOverrides()).isEmpty();
  }

  @Test
  void anOverrideOutlastsTheApplicationsSettersAndAResetRestoresTheLatest() {
    Tuned tuned = new Tuned(FakePool.fixed(4)).jmx("corePoolSize=16");

    assertThat(tuned.applicationSets(CORE_POOL_SIZE, 2)).isTrue();
    assertThat(tuned.applicationSets(MAXIMUM_POOL_SIZE, 3)).isTrue();
    tuned.has("corePoolSize=16,maximumPoolSize=16").reset().has("corePoolSize=2,maximumPoolSize=3");
  }

  @Test
  void aCallThatOnlyAnOverrideMakesValidLeavesValidSettingsBehind() {
    Tuned tuned = new Tuned(FakePool.fixed(4)).jmx("maximumPoolSize=16,keepAliveTime=5s");

    assertThat(tuned.applicationSets(CORE_POOL_SIZE, 10)).isTrue();
    assertThat(tuned.applicationSets(ALLOW_CORE_THREAD_TIME_OUT, true)).isTrue();
    tuned.reset().has("corePoolSize=10,maximumPoolSize=10,keepAliveTime=5s");
  }

  @Test
  void aCallThatIsInvalidEitherWayIsRefused() {
    Tuned tuned = new Tuned(FakePool.fixed(4)).jmx("maximumPoolSize=16");

    assertThat(tuned.applicationSets(CORE_POOL_SIZE, 17)).isFalse();
    assertThat(tuned.applicationSets(MAXIMUM_POOL_SIZE, 3)).isFalse();
    assertThat(tuned.applicationSets(KEEP_ALIVE_TIME, -1L)).isFalse();
    assertThat(tuned.applicationSets(ALLOW_CORE_THREAD_TIME_OUT, true)).isFalse();
    tuned.reset().has("corePoolSize=4,maximumPoolSize=4,allowCoreThreadTimeOut=false");
  }

  @Test
  void aCallThatWouldDoHarmUnderAnOverrideIsHeldBackUntilTheReset() {
    Tuned timed = new Tuned(FakePool.cached()).jmx("allowCoreThreadTimeOut=true");
    assertThat(timed.applicationSets(KEEP_ALIVE_TIME, 0L)).isTrue();
    timed.has("keepAliveTime=60s").reset().has("keepAliveTime=0,allowCoreThreadTimeOut=false");

    Tuned bounded = new Tuned(FakePool.fixed(4)).jmx("queueCapacity=5");
    assertThat(bounded.applicationSets(MAXIMUM_POOL_SIZE, Integer.MAX_VALUE)).isTrue();
    bounded.has("maximumPoolSize=4").reset().has("maximumPoolSize=unbounded");
  }

  @Test
  void unreportedSettersAreFoundAndOverriddenAgain() {
    FakePool pool = FakePool.bounded(QueueKind.THREADS_FIRST, 10);
    pool.reports = false;
    Tuned tuned = new Tuned(pool).jmx("maximumPoolSize=50");

    pool.with(MAXIMUM_POOL_SIZE, 20).with(CORE_POOL_SIZE, 3);
    tuned.reconcile().has("corePoolSize=3,maximumPoolSize=50");
    pool.with(MAXIMUM_POOL_SIZE, 21);
    tuned.reset().has("corePoolSize=3,maximumPoolSize=21");
  }

  @Test
  void aValueThatThePoolRoundsIsNotTakenForTheApplications() {
    FakePool pool = FakePool.bounded(QueueKind.THREADS_FIRST, 10);
    pool.reports = false;
    pool.onReact =
        before -> pool.with(KEEP_ALIVE_TIME, pool.settings.keepAliveNanos() / 1000 * 1000);

    new Tuned(pool).jmx("keepAliveTime=1500ns").reconcile().reset().has("keepAliveTime=60s");
  }

  @Test
  void theHistoryHasTheLastHundredChangesWithTheirSources() {
    Tuned tuned = new Tuned(FakePool.cached());
    for (int size = 1; size <= 120; size++) {
      tuned.jmx("corePoolSize=" + size);
    }
    tuned.applicationSets(MAXIMUM_POOL_SIZE, 500);
    tuned.file("mail.keepAliveTime=1.5s");

    List<Change> changes = tuned.tuning.changes();
    assertThat(changes).hasSize(100);
    assertThat(changes.subList(97, 100))
        .extracting(change -> change.toString().replaceFirst("^\\d{4}-\\S+Z ", ""))
        .containsExactly(
            "jmx corePoolSize: 119 -> 120",
            "application maximumPoolSize: unbounded -> 500",
            "file keepAliveTime: 60s -> 1500ms");
  }
}
