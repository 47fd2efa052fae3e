package dev.pooltune.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutoLayerTest {
  private final Tuned fixed = new Tuned(FakePool.fixed(4));

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void movesBothSizesWithinTheBoundsAndOffRestoresWhatLayBeneath(boolean reportsSetters) {
    FakePool pool = FakePool.springDefault();
    pool.reports = reportsSetters;
    Tuned tuned = new Tuned(pool).jmx("corePoolSize=10").jmx("autoSize=2..64");

    tuned.autoSizes(100).has("corePoolSize=64,maximumPoolSize=64");
    tuned.jmx("autoSize=2..20").has("corePoolSize=20,maximumPoolSize=20");
    tuned.jmx("autoSize=off").has("corePoolSize=10,maximumPoolSize=unbounded");
    tuned.autoSizes(30).has("corePoolSize=10");
  }

  @Test
  void movesOnlyTheMaximumOfAPoolThatStartsThreadsFirst() {
    Tuned server = new Tuned(FakePool.bounded(QueueKind.THREADS_FIRST, 100)).jmx("autoSize=1..64");

    server.autoSizes(30).has("corePoolSize=2,maximumPoolSize=30");
    server.autoSizes(1).has("corePoolSize=1,maximumPoolSize=1");
    server.reset().has("corePoolSize=2,maximumPoolSize=4,autoSize=off");
  }

  @Test
  void itsUpperBoundMakesABoundedQueueSafeForAsLongAsItIsAtWork() {
    Tuned spring = new Tuned(FakePool.springDefault());

    spring.file("mail.autoSize=2..64", "mail.queueCapacity=500").autoSizes(8);
    spring.has("maximumPoolSize=8,queueCapacity=500");
    spring.refuses("autoSize=off", "a full queue would start a thread for each task");
    spring.refuses("corePoolSize=4", "a full queue would start a thread for each task");
  }

  @Test
  void staysAboveWhatThePoolRefuses() {
    fixed.pool.veto = wanted -> wanted.maximumPoolSize() <= 3 ? "Too few." : null;

    fixed.refuses("autoSize=1..3", "Too few.");
    fixed.jmx("autoSize=1..9").autoSizes(1).has("maximumPoolSize=4");
  }

  @Test
  void anOperatorsSizePausesItUntilAReset() {
    fixed.file("mail.autoSize=2..64").autoSizes(27).jmx("corePoolSize=16").autoSizes(40);

    fixed.has("corePoolSize=16,maximumPoolSize=16,autoSize=2..64");
    assertThat(fixed.tuning.describeOverrides()).contains("autoSize is paused by a size (jmx)");
    fixed.reset().autoSizes(40).has("corePoolSize=40");
  }

  @Test
  void aPauseKeepsTheSizeThatTheRequestDoesNotName() {
    fixed.jmx("autoSize=2..64").autoSizes(27).jmx("maximumPoolSize=40");

    fixed.has("corePoolSize=27,maximumPoolSize=40");
  }

  @Test
  void ofTwoRequestsTheLaterDecides() {
    fixed.jmx("autoSize=2..64").jmx("corePoolSize=16").autoSizes(40).has("corePoolSize=16");
    fixed.jmx("autoSize=2..64").autoSizes(40).has("corePoolSize=40");
    fixed.refuses("autoSize=2..8,corePoolSize=3", "both a size and autoSize");
  }

  @Test
  void inTheFileTheMoreSpecificDecidesAndATieIsRefused() {
    fixed.file("*.autoSize=2..64", "mail.corePoolSize=8").autoSizes(30).has("corePoolSize=8");
    fixed.file("mail.autoSize=2..64", "*.corePoolSize=8").autoSizes(30).has("corePoolSize=30");

    Tuned tie = new Tuned(FakePool.fixed(4)).file("mail.autoSize=2..64", "mail.corePoolSize=8");
    tie.has("corePoolSize=4,autoSize=off");
    assertThat(tie.tuning.fileProblems().values())
        .hasSize(2)
        .allMatch(why -> why.contains("both a size and autoSize"));
  }

  @Test
  void onlyItsNameTurnsItOnForAOneThreadPool() {
    Tuned one = new Tuned(FakePool.fixed(1));

    one.file("*.autoSize=2..64").has("autoSize=off");
    one.file("mail.autoSize=2..64").has("autoSize=2..64");
    new Tuned(FakePool.fixed(1), true).refuses("autoSize=1..2", "one task at a time");
  }

  @Test
  void aBadRangeChangesNothing() {
    for (String range :
        new String[] {"4", "0..4", "8..4", "4..", "..4", "1..2..3", "on", "-1..4"}) {
      fixed.refuses("autoSize=" + range, "such as 4..64");
    }
    fixed.refuses("autoSize=4..10001", "maxThreads");
    fixed.pool.fixed.put(Setting.CORE_POOL_SIZE, "Its size is fixed.");
    fixed.refuses("autoSize=4..8", "Its size is fixed.");
  }

  @Test
  void stepsPushOnlyEachOtherOutOfTheHistory() {
    fixed.jmx("autoSize=2..500");
    for (int size = 5; size <= 300; size++) {
      fixed.autoSizes(size);
    }

    assertThat(fixed.tuning.changes().stream().map(Change::summary))
        .hasSize(31)
        .startsWith("autoSize: off -> 2..500")
        .endsWith("corePoolSize: 299 -> 300: a reason");
    assertThat(fixed.tuning.takeUnannouncedChanges()).isEqualTo(fixed.tuning.changes());
  }
}
