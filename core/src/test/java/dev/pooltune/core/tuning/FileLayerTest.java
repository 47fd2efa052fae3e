package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.REJECTION_POLICY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import org.junit.jupiter.api.Test;

class FileLayerTest {
  private static final RejectionPolicy CUSTOM = RejectionPolicy.custom("com.acme.Handler");

  @Test
  void theMostSpecificLineWins() {
    String globs = "*.corePoolSize=3\nm*.corePoolSize=4\nma?l*.corePoolSize=5\n";
    String names = globs + "mail.corePoolSize=6\nmail-2.corePoolSize=7\nmail-1.corePoolSize=8";

    new Tuned(FakePool.cached())
        .file(new PoolName("orders", 1), names)
        .has("corePoolSize=3")
        .file(new PoolName("metrics", 1), names)
        .has("corePoolSize=4")
        .file(new PoolName("mail", 1), globs)
        .has("corePoolSize=5")
        .file(new PoolName("mail", 3), names)
        .has("corePoolSize=6")
        .file(new PoolName("mail", 2), names)
        .has("corePoolSize=7")
        .file(new PoolName("Mail", 1), names)
        .has("corePoolSize=8");
  }

  @Test
  void aTieIsReportedOnlyIfItDisagrees() {
    Tuned tuned = new Tuned(FakePool.cached());

    tuned.file("ma*.corePoolSize=3", "*il.corePoolSize=3").has("corePoolSize=3");
    assertThat(tuned.tuning.fileProblems()).isEmpty();
    tuned.file("ma*.corePoolSize=3", "*il.corePoolSize=4").has("corePoolSize=3");
    tuned.file("").file("ma*.corePoolSize=3", "*il.corePoolSize=4").has("corePoolSize=0");
    assertSkipped(tuned, "ma*.corePoolSize=3", "*il.corePoolSize=4", "disagree");
  }

  @Test
  void onlyANameReplacesACustomHandler() {
    Tuned tuned = new Tuned(FakePool.fixed(2)).file("*.policy=Discard").has("policy=Discard");

    tuned.applicationSets(REJECTION_POLICY, CUSTOM);
    assertThat(tuned.pool.settings.rejectionPolicy()).isEqualTo(CUSTOM);
    assertSkipped(tuned, "custom rejection handler");
    tuned.file("mail.policy=Discard").has("policy=Discard").file("");
    assertThat(tuned.pool.settings.rejectionPolicy()).isEqualTo(CUSTOM);
  }

  @Test
  void namingThePoolIsNotAdvisedWhereItCannotHelp() {
    FakePool pool = FakePool.fixed(2).with(REJECTION_POLICY, CUSTOM);
    pool.fixed.put(REJECTION_POLICY, "The server needs its own handler.");

    assertSkipped(new Tuned(pool).file("*.policy=Discard"), "The server needs its own handler.");
  }

  @Test
  void onlyANameGrowsAOneThreadPool() {
    for (FakePool pool : new FakePool[] {FakePool.fixed(1), FakePool.scheduled(1, 0)}) {
      Tuned tuned = new Tuned(pool).file("*.corePoolSize=4", "*.keepAliveTime=1s");

      assertSkipped(tuned.has("corePoolSize=1,keepAliveTime=1s"), "one-thread pool");
      tuned.file("mail.corePoolSize=4").has("corePoolSize=4");
    }
    FakePool heldByItsQueue = FakePool.fixed(1).with(Setting.MAXIMUM_POOL_SIZE, 9);
    new Tuned(heldByItsQueue).file("*.queueCapacity=5").has("queueCapacity=unbounded");
  }

  @Test
  void aLineThatThePoolCannotTakeLeavesTheOthersInForce() {
    Tuned tuned = new Tuned(FakePool.springDefault());

    tuned.file("mail.queueCapacity=10", "mail.corePoolSize=16");
    assertSkipped(tuned.has("corePoolSize=16,queueCapacity=unbounded"), "mail.queueCapacity=10");
    tuned.file("mail.queueCapacity=10", "mail.maxPoolSize=16").has("queueCapacity=10");
    assertThat(tuned.tuning.fileProblems()).isEmpty();
  }

  @Test
  void aLineCannotLeanOnAChangeThatAResetTakesAway() {
    Tuned tuned = new Tuned(FakePool.springDefault()).jmx("maximumPoolSize=20");

    tuned.file("mail.queueCapacity=10").reset().has("queueCapacity=unbounded");
  }

  @Test
  void sizesThatCrossGoByTheMoreSpecificLine() {
    Tuned tuned = new Tuned(FakePool.fixed(2));

    tuned.file("mail.corePoolSize=16").has("corePoolSize=16,maximumPoolSize=16");
    tuned.file("mail.corePoolSize=9", "*.maxPoolSize=8").has("corePoolSize=9,maximumPoolSize=9");
    tuned.file("*.corePoolSize=9", "mail.maxPoolSize=8").has("corePoolSize=8,maximumPoolSize=8");
    tuned
        .file("")
        .file("mail.corePoolSize=9", "mail.maxPoolSize=8")
        .has("corePoolSize=2,maxPoolSize=2");
    assertThat(tuned.tuning.fileProblems().values())
        .hasSize(2)
        .allMatch(line -> line.contains("agree"));
  }

  @Test
  void aRemovedLineStaysWhileItsRemovalWouldDropTasks() {
    FakePool pool = FakePool.bounded(QueueKind.RESIZABLE, 10);
    Tuned tuned = new Tuned(pool.with(REJECTION_POLICY, RejectionPolicy.DISCARD_OLDEST));

    tuned.file("mail.queueCapacity=100").queued(70).file("").has("queueCapacity=100");
    assertSkipped(tuned, "drop 60");
    tuned.queued(0).file("").has("queueCapacity=10");
  }

  @Test
  void aRefusedEditKeepsTheLastGoodValueUntilTheLineIsMendedOrRemoved() {
    Tuned tuned = new Tuned(FakePool.fixed(2)).file("mail.corePoolSize=16");
    tuned.file("mail.corePoolSize=16000", "mail.keepAliveTime=5s");
    assertSkipped(tuned.has("corePoolSize=16,keepAliveTime=5s"), "=16000", "value, 16, stays");
    tuned.file("mail.corePoolSize=17000").jmx("corePoolSize=3").reset().has("corePoolSize=16");
    tuned.file("mail.corePoolSize=20").has("corePoolSize=20");
    assertThat(tuned.tuning.fileProblems()).isEmpty();
    tuned.file("mail.corePoolSize=16000").has("corePoolSize=20").file("").has("corePoolSize=2");
  }

  @Test
  void aRefusedEditKeepsWhatTheOtherLinesNeed() {
    Tuned tuned = new Tuned(FakePool.springDefault());
    tuned.file("mail.queueCapacity=10", "mail.maxPoolSize=16");
    tuned.file("mail.queueCapacity=20", "mail.maxPoolSize=16000");
    assertSkipped(tuned.has("queueCapacity=20,maxPoolSize=16"), "=16000");
    tuned.file("mail.corePoolSize=12", "mail.maxPoolSize=16");
    tuned
        .file("mail.corePoolSize=120", "mail.maxPoolSize=16")
        .has("corePoolSize=12,maxPoolSize=16");
  }

  @Test
  void aRefusedLineLeavesAnEarlierOneInForceOnlyWhileThatIsInTheFile() {
    Tuned tuned = new Tuned(FakePool.fixed(2)).file("*.corePoolSize=4");
    tuned.file("*.corePoolSize=4", "mail.corePoolSize=16000").has("corePoolSize=4");

    Tuned single = new Tuned(FakePool.fixed(1)).file("*.corePoolSize=4", "mail.corePoolSize=3");
    single.has("corePoolSize=3").file("*.corePoolSize=4").has("corePoolSize=1");
  }

  private static void assertSkipped(Tuned tuned, String... words) {
    assertThat(tuned.tuning.fileProblems().entrySet()).singleElement().asString().contains(words);
  }
}
