package dev.pooltune.core.executor;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DelayedTasksTest {
  private int delayCalls;

  @ParameterizedTest
  @CsvSource({
    "0, 50000, 0",
    "1, 50000, 0",
    "17, 48, 0",
    "48, 48, 0",
    "100, 50000, 30",
    "20000, 50000, 20",
    "50000, 50000, 0"
  })
  void dueTasksAreCountedWithFewCalls(int due, int length, int percentOff) {
    List<Timer> timers = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      timers.add(new Timer(i - due));
    }
    Collections.shuffle(timers, new Random(1));
    @SuppressWarnings("unchecked") // Each timer is a Runnable.
    BlockingQueue<Runnable> queue = (BlockingQueue<Runnable>) (Object) new DelayQueue<>(timers);

    assertThat(DelayedTasks.due(queue)).isCloseTo(due, withinPercentage(percentOff));
    assertThat(delayCalls).isLessThan(180);
  }

  @Test
  void cancelledTimersAreEstimatedSeldomAndAPurgeShowsAtOnce() {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1, worker -> null);
    List<Future<?>> timers = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      timers.add(pool.schedule(() -> {}, 1, HOURS));
    }
    DelayedTasks tasks = new DelayedTasks();
    long now = System.nanoTime();
    assertThat(tasks.cancelled(pool.getQueue(), now)).isZero();

    timers.subList(0, 15_000).forEach(timer -> timer.cancel(false));
    assertThat(tasks.cancelled(pool.getQueue(), now + SECONDS.toNanos(1))).isZero();
    now += SECONDS.toNanos(5);
    assertThat(tasks.cancelled(pool.getQueue(), now)).isCloseTo(15_000, withinPercentage(10));

    pool.purge();
    assertThat(tasks.cancelled(pool.getQueue(), now)).isLessThan(1000);
  }

  private final class Timer implements Runnable, Delayed {
    private final int seconds;

    Timer(int seconds) {
      this.seconds = seconds;
    }

    @Override
    public long getDelay(TimeUnit unit) {
      delayCalls++;
      return unit.convert(seconds, SECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
      return Integer.compare(seconds, ((Timer) other).seconds);
    }

    @Override
    public void run() {}
  }
}
