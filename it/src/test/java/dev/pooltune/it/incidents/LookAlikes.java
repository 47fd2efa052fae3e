package dev.pooltune.it.incidents;

import static java.util.concurrent.Executors.newCachedThreadPool;
import static java.util.concurrent.Executors.newFixedThreadPool;
import static java.util.concurrent.Executors.newScheduledThreadPool;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.incidents.Shop.Checkout;
import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Reports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.Selector;
import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;

/** Healthy pools with long tasks or long queues. */
@SuppressWarnings("FutureReturnValueIgnored") // As in the applications that these stand for.
final class LookAlikes {
  private LookAlikes() {}

  @Healthy
  static void consumerStartsLate(Stage stage) {
    BlockingQueue<String> inbox = new LinkedBlockingQueue<>();
    afterShortTasks(stage).submit(inbox::take);
  }

  @Healthy
  static void acceptLoopStartsLate(Stage stage) throws IOException {
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    afterShortTasks(stage).submit(server::accept);
  }

  @Healthy
  static void selectLoopStartsLate(Stage stage) throws IOException {
    Selector selector = Selector.open();
    afterShortTasks(stage).submit(() -> selector.select());
  }

  @Healthy
  static void pollerSleepsForLong(Stage stage) {
    afterShortTasks(stage).execute(new Mailer(120_000)::send);
  }

  @Healthy
  static void rareJobOfFourteenSeconds(Stage stage) {
    Backend backend = new Backend(200);
    afterShortTasks(stage).execute(() -> times(70, backend::call));
  }

  @Healthy
  static void exportPagesThroughAService(Stage stage) {
    Backend backend = new Backend(1000);
    afterShortTasks(stage).execute(() -> times(120, backend::call));
  }

  @Healthy
  static void oneSlowQuery(Stage stage) {
    afterShortTasks(stage).execute(new Backend(20_000)::call);
  }

  @Healthy
  static void batchWaitsOnAWorkingPool(Stage stage) {
    ExecutorService inner = newFixedThreadPool(4, stage.threads("inner"));
    Callable<Object> part = Executors.callable(new Reports(200)::renderPdf);
    afterShortTasks(stage).submit(() -> inner.invokeAll(Collections.nCopies(1200, part)));
  }

  @Healthy
  static void coordinatorWaitsForOneLongJob(Stage stage) {
    Backend backend = new Backend(500);
    ExecutorService inner = newFixedThreadPool(1, stage.threads("inner"));
    afterShortTasks(stage).execute(new Checkout(inner, () -> times(120, backend::call))::complete);
  }

  @Healthy
  static void batchIsWorkedOff(Stage stage) {
    Executor pool = newFixedThreadPool(4, stage.threads());
    times(2000, () -> pool.execute(new Reports(100)::renderPdf));
  }

  @Healthy
  static void burstsDrainInBetween(Stage stage) {
    Executor pool = newFixedThreadPool(4, stage.threads());
    stage.repeat(0.2, () -> times(100, () -> pool.execute(new Mailer(100)::send)));
  }

  @Healthy
  static void slowJobWithAFixedDelay(Stage stage) {
    newScheduledThreadPool(1, stage.threads())
        .scheduleWithFixedDelay(new Reports(4000)::renderPdf, 0, 500, MILLISECONDS);
  }

  @Healthy
  static void longJobBesideAHeartbeat(Stage stage) {
    ScheduledExecutorService pool = newScheduledThreadPool(2, stage.threads());
    pool.scheduleAtFixedRate(new Mailer(1)::send, 0, 500, MILLISECONDS);
    pool.scheduleAtFixedRate(new Reports(4000)::renderPdf, 0, 5, SECONDS);
  }

  @Healthy
  static void cachedPoolLevelsOff(Stage stage) {
    stage.send(30, newCachedThreadPool(stage.threads()), new Mailer(2000)::send);
  }

  /** A pool for which tasks of 20 ms are the rule. */
  private static ExecutorService afterShortTasks(Stage stage) {
    ExecutorService pool = newFixedThreadPool(4, stage.threads());
    stage.send(10, pool, new Mailer(20)::send);
    stage.pass(8);
    return pool;
  }

  private static void times(int count, Runnable step) {
    for (int done = 0; done < count; done++) {
      step.run();
    }
  }
}
