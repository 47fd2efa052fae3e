package dev.pooltune.core.tuning;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TuningRulesTest {
  private static final long TEN_MILLIS = 10_000_000;

  @Test
  void valuesOutOfRangeAreRefused() {
    new Tuned(FakePool.fixed(2))
        .refuses("corePoolSize=-1", "corePoolSize", "from 0")
        .refuses("maximumPoolSize=0", "maximumPoolSize", "from 1")
        .refuses("keepAliveTime=-1s", "keepAliveTime", "0 or more")
        .refuses("queueCapacity=0", "queueCapacity", "from 1")
        .refuses("rejectionPolicy=Block", "Abort, CallerRuns, Discard or DiscardOldest");
  }

  @Test
  void oneSizeTakesTheOtherAlongButTwoMustAgree() {
    new Tuned(FakePool.fixed(2))
        .jmx("corePoolSize=8")
        .has("corePoolSize=8,maximumPoolSize=8")
        .jmx("maximumPoolSize=3")
        .has("corePoolSize=3,maximumPoolSize=3")
        .jmx("maximumPoolSize=9")
        .has("corePoolSize=3,maximumPoolSize=9")
        .refuses("corePoolSize=6,maximumPoolSize=5", "above maximumPoolSize");
  }

  @Test
  void coreTimeOutNeedsAKeepAliveWhicheverComesSecond() {
    new Tuned(FakePool.fixed(2))
        .refuses("allowCoreThreadTimeOut=true", "keepAliveTime is 0", "above 0")
        .jmx("allowCoreThreadTimeOut=true,keepAliveTime=1s")
        .refuses("keepAliveTime=0", "keepAliveTime is 0");
  }

  @Test
  void aScheduledPoolsLastWorkerMayNotSpin() {
    new Tuned(FakePool.scheduled(2, 0))
        .refuses("corePoolSize=0", "spin", "10ms")
        .refuses("allowCoreThreadTimeOut=true,keepAliveTime=1ms", "spin")
        .jmx("corePoolSize=0,keepAliveTime=10ms")
        .refuses("keepAliveTime=9ms", "spin");
    new Tuned(FakePool.scheduled(2, TEN_MILLIS)).jmx("keepAliveTime=0").has("keepAliveTime=0");
    new Tuned(FakePool.fixed(2)).jmx("corePoolSize=0").has("corePoolSize=0,keepAliveTime=0");
  }

  @Test
  void aPoolThatAlreadySpinsStaysTunable() {
    new Tuned(FakePool.scheduled(0, 0))
        .jmx("rejectionPolicy=Discard")
        .jmx("keepAliveTime=1s")
        .has("keepAliveTime=1s")
        .reset()
        .has("keepAliveTime=0");
  }

  @Test
  void noChangeNewlyLetsAPoolGrowPastTheLimit() {
    new Tuned(FakePool.fixed(2))
        .refuses("corePoolSize=10001", "corePoolSize", "10000", "maxThreads")
        .refuses("maximumPoolSize=10001", "maximumPoolSize", "maxThreads")
        .jmx("corePoolSize=10000")
        .has("maximumPoolSize=10000");
  }

  @Test
  void aPoolThatTheApplicationLeftUnlimitedStaysTunable() {
    new Tuned(FakePool.cached())
        .jmx("corePoolSize=4")
        .jmx("maximumPoolSize=100")
        .jmx("maximumPoolSize=50000")
        .has("corePoolSize=4,maximumPoolSize=50000")
        .refuses("corePoolSize=20000", "maxThreads");
  }

  @Test
  void boundingTheQueueNeedsALimitedMaximumFirstOrWithIt() {
    new Tuned(FakePool.springDefault())
        .refuses("queueCapacity=100", "a thread for each task", "maximumPoolSize first")
        .jmx("queueCapacity=100,maximumPoolSize=50")
        .refuses("maximumPoolSize=unbounded", "a thread for each task")
        .reset()
        .has("queueCapacity=unbounded,maximumPoolSize=unbounded");
  }

  @Test
  void discardOldestIsRefusedOnAHandOffQueue() {
    new Tuned(FakePool.cached())
        .refuses("policy=discardoldestpolicy", "recurse", "SynchronousQueue")
        .jmx("policy=DISCARD")
        .has("policy=Discard");
  }

  @Test
  void discardOldestMayNotDropABacklogWhicheverComesSecond() {
    new Tuned(FakePool.fixed(2))
        .queued(50)
        .jmx("queueCapacity=10")
        .refuses("policy=DiscardOldest", "drop 40", "drained");
    new Tuned(FakePool.fixed(2))
        .queued(50)
        .jmx("policy=DiscardOldest")
        .refuses("queueCapacity=10", "drop 40")
        .jmx("queueCapacity=50")
        .has("queueCapacity=50");
  }

  @Test
  void aResetWaitsWhileItWouldDropABacklog() {
    FakePool pool = FakePool.bounded(QueueKind.RESIZABLE, 10);
    Tuned tuned = new Tuned(pool.with(Setting.REJECTION_POLICY, RejectionPolicy.DISCARD_OLDEST));
    tuned.jmx("queueCapacity=100").queued(70);

    assertThatIllegalArgumentException().isThrownBy(tuned::reset).withMessageContaining("drop 60");
    tuned.has("queueCapacity=100").queued(10).reset().has("queueCapacity=10");
  }

  @Test
  void aSingleThreadExecutorKeepsItsPromise() {
    for (FakePool pool : new FakePool[] {FakePool.fixed(1), FakePool.scheduled(1, TEN_MILLIS)}) {
      new Tuned(pool, true)
          .refuses("corePoolSize=2", "one task at a time")
          .refuses("maximumPoolSize=2", "one task at a time")
          .refuses("policy=CallerRuns", "one task at a time")
          .jmx("keepAliveTime=5s,allowCoreThreadTimeOut=true,policy=Discard")
          .has("corePoolSize=1,keepAliveTime=5s");
    }
  }

  @Test
  void ourQueueGoesUpAndDown() {
    new Tuned(FakePool.bounded(QueueKind.RESIZABLE, 100))
        .jmx("queueCapacity=unbounded")
        .has("queueCapacity=2147483647")
        .jmx("queueCapacity=1")
        .has("queueCapacity=1");
  }

  @ParameterizedTest
  @EnumSource(names = {"FIXED", "THREADS_FIRST"})
  void otherQueuesGoUpOnlyToTheirOwnCapacity(QueueKind kind) {
    new Tuned(FakePool.bounded(kind, 100))
        .jmx("queueCapacity=10")
        .refuses("queueCapacity=101", "at most 100")
        .jmx("queueCapacity=100")
        .has("queueCapacity=100");
  }

  @Test
  void queuesWithoutACapacitySayWhy() {
    new Tuned(FakePool.cached()).refuses("queueCapacity=5", "holds no tasks");
    new Tuned(FakePool.scheduled(1, 0)).refuses("queueCapacity=5", "scheduled pool");
  }

  @Test
  void aFixedSettingIsNotMovedEvenAlongWithAnother() {
    FakePool pool = FakePool.fixed(2);
    pool.fixed.put(Setting.MAXIMUM_POOL_SIZE, "It is set in stone.");

    new Tuned(pool)
        .refuses("maximumPoolSize=3", "stone")
        .refuses("corePoolSize=3", "stone")
        .jmx("corePoolSize=1,maximumPoolSize=2")
        .has("corePoolSize=1");
  }

  @Test
  void thePoolItselfHasAVeto() {
    FakePool pool = FakePool.fixed(8);
    pool.veto = wanted -> wanted.maximumPoolSize() < 4 ? "Four are leased." : null;

    new Tuned(pool).refuses("maximumPoolSize=3", "leased").jmx("maximumPoolSize=4");
  }

  @Test
  void severalValuesAreTakenAllOrNone() {
    new Tuned(FakePool.cached()).refuses("corePoolSize=3,queueCapacity=5", "holds no tasks");
  }
}
