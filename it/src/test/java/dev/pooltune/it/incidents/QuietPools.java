package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.util.concurrent.Executors.newFixedThreadPool;
import static java.util.concurrent.Executors.newScheduledThreadPool;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.incidents.Shop.Ledger;
import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Reports;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Healthy pools of short tasks, in whose JVM no stack may be read. */
@SuppressWarnings("FutureReturnValueIgnored") // As in the applications that these stand for.
final class QuietPools {
  private QuietPools() {}

  @Healthy
  static void poolForEachShard(Stage stage) {
    List<ExecutorService> shards =
        Stream.generate(() -> newFixedThreadPool(1, stage.threads())).limit(128).toList();
    shards.forEach(shard -> shard.execute(new Mailer(5)::send));
  }

  /** Other beans take their time in between, so the executors appear over eight seconds. */
  @Healthy
  static void springExecutors(Stage stage) {
    GenericApplicationContext context = new GenericApplicationContext();
    for (char letter = 'a'; letter < 'a' + 20; letter++) {
      context.registerBean(
          "springExecutors-" + letter,
          ThreadPoolTaskExecutor.class,
          () -> {
            sleepUninterruptibly(400, MILLISECONDS);
            return new ThreadPoolTaskExecutor();
          });
    }
    context.refresh();
    context
        .getBeansOfType(Executor.class)
        .values()
        .forEach(pool -> pool.execute(new Mailer(5)::send));
  }

  @Healthy
  static void busyButKeepingUp(Stage stage) {
    stage.send(30, newFixedThreadPool(8, stage.threads()), new Mailer(200)::send);
  }

  @Healthy
  static void lightlyUsedLock(Stage stage) {
    stage.send(20, newFixedThreadPool(8, stage.threads()), new Ledger(10)::post);
  }

  @Healthy
  static void someTasksFail(Stage stage) {
    ExecutorService pool = newFixedThreadPool(4, stage.threads());
    stage.send(20, pool::submit, new Reports(20)::renderPdf);
    stage.send(1, pool::submit, new Reports(20)::failToRender);
  }

  @Healthy
  static void manyPendingTimers(Stage stage) {
    ScheduledExecutorService pool = newScheduledThreadPool(1, stage.threads());
    for (int session = 0; session < 140_000; session++) {
      pool.schedule(new Mailer(1)::send, 1, HOURS);
    }
  }

  @Healthy
  static void timeoutsAreCancelledAndSoonExpire(Stage stage) {
    ScheduledExecutorService pool = newScheduledThreadPool(1, stage.threads());
    stage.repeat(50, () -> pool.schedule(new Mailer(1)::send, 2, SECONDS).cancel(false));
  }
}
