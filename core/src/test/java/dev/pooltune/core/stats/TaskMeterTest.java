package dev.pooltune.core.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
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
}
