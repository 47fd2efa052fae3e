package dev.pooltune.core.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TaskMeterTest {
  private final PoolStatistics pool =
      new PoolStatistics(new LinkedBlockingQueue<>(), new Futures());
  private final TaskMeter meter = pool.newMeter();

  @Test
  void aFutureThatWasCancelledInTheQueueHasNoRunTime() {
    FutureTask<String> cancelled = new FutureTask<>(() -> "unused");
    cancelled.cancel(false);

    meter.run(cancelled);
    meter.run(new FutureTask<>(() -> "done"));

    assertThat(pool.runTimings().totalCount()).isEqualTo(1);
  }

  @Test
  void aFloodOfOneFailureIsCountedAndHardlyDescribed() {
    AtomicInteger descriptions = new AtomicInteger();
    @SuppressWarnings("serial") // Never serialized.
    RuntimeException failure =
        new RuntimeException() {
          @Override
          public String getMessage() {
            descriptions.incrementAndGet();
            return "x".repeat(10_000);
          }
        };
    for (int count = 0; count < 10_000; count++) {
      fail(failure);
    }

    assertThat(pool.failures().recent())
        .singleElement()
        .satisfies(
            kind -> {
              assertThat(kind.count).isEqualTo(10_000);
              assertThat(kind.task).isEqualTo(TaskMeterTest.class.getName());
              assertThat(kind.exception).contains("xxx", " at ").hasSizeLessThan(1_000);
            });
    assertThat(descriptions.get()).isLessThan(100);
  }

  @Test
  void theLatestKindOfFailureIsLast() {
    fail(new IllegalStateException("first"));
    fail(new ArithmeticException("second"));
    fail(new IllegalStateException("again"));

    assertThat(pool.failures().recent()).extracting(kind -> kind.count).containsExactly(1L, 2L);
  }

  @Test
  void aFailureThatIsCaughtAndThrownAgainCountsOnce() {
    meter.workerStarted();
    meter.run(
        new FutureTask<>(
            () -> {
              RuntimeException failure = new IllegalStateException("planned");
              TaskMeter.caught(failure);
              throw failure;
            }));
    meter.run(() -> {});
    meter.workerLeft();

    assertThat(pool.failures().count()).isEqualTo(1);
  }

  @Test
  void aSubmitterIsListedOnce() {
    pool.submitters().addCurrentThread();
    pool.submitters().addCurrentThread();

    assertThat(pool.submitters().ids()).containsExactly(Thread.currentThread().getId());
  }

  private void fail(RuntimeException failure) {
    Runnable task =
        () -> {
          throw failure;
        };
    assertThat(catchThrowable(() -> meter.run(task))).isSameAs(failure);
  }
}
