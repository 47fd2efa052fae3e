package dev.pooltune.it.incidents;

import static dev.pooltune.it.incidents.Incident.Threads.HELP;
import static java.util.concurrent.Executors.newFixedThreadPool;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Reports;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;

/** Pools that are too small, and pools whose tasks fail. */
@SuppressWarnings("FutureReturnValueIgnored") // As in the applications that these stand for.
final class Overloads {
  private Overloads() {}

  @Incident(
      code = "SATURATED",
      cause = {"sleep", "Mailer.send"},
      threads = HELP)
  static void tooFewThreads(Stage stage) {
    stage.send(40, newFixedThreadPool(4, stage.threads()), new Mailer(200)::send);
  }

  @Incident(code = "SATURATED", cause = "Backend.call", threads = HELP)
  static void serviceGetsSlower(Stage stage) {
    Backend backend = new Backend(50);
    stage.send(30, newFixedThreadPool(4, stage.threads()), backend::call);
    stage.pass(20);
    backend.slowDownTo(400);
  }

  @Incident(
      code = "SATURATED",
      cause = {"Mailer.send", "order"},
      threads = HELP)
  static void oneThread(Stage stage) {
    stage.send(20, newFixedThreadPool(1, stage.threads()), new Mailer(100)::send);
  }

  @Incident(code = "MAX_UNREACHABLE", cause = "CorePoolSize", threads = HELP)
  @SuppressWarnings("ErroneousThreadPoolConstructorChecker") // That is the incident.
  static void unboundedQueue(Stage stage) {
    Executor pool =
        new ThreadPoolExecutor(2, 16, 60, SECONDS, new LinkedBlockingQueue<>(), stage.threads());
    stage.send(30, pool, new Reports(200)::renderPdf);
  }

  @Incident(code = "REJECTING", cause = "Abort", threads = HELP)
  static void aborting(Stage stage) {
    stage.send(40, bounded(stage), new Mailer(200)::send);
  }

  @Incident(
      code = "REJECTING",
      cause = {"futures", "never complete"},
      threads = HELP)
  static void discarding(Stage stage) {
    ThreadPoolExecutor pool = bounded(stage);
    pool.setRejectedExecutionHandler(new DiscardPolicy());
    stage.send(40, pool::submit, new Mailer(200)::send);
  }

  @Incident(code = "REJECTING", cause = "CallerRuns", threads = HELP)
  static void callerRuns(Stage stage) {
    ThreadPoolExecutor pool = bounded(stage);
    pool.setRejectedExecutionHandler(new CallerRunsPolicy());
    stage.send(60, pool, new Mailer(200)::send);
  }

  @Incident(
      code = "FAILING",
      cause = {"IllegalStateException", "Reports.failToRender"})
  static void mostTasksThrow(Stage stage) {
    Executor pool = newFixedThreadPool(4, stage.threads());
    stage.send(2, pool, new Reports(20)::renderPdf);
    stage.send(10, pool, new Reports(20)::failToRender);
  }

  @Incident(
      code = "FAILING",
      cause = {"IOException", "mailbox is full"})
  static void futuresHideFailures(Stage stage) {
    ExecutorService pool = newFixedThreadPool(4, stage.threads());
    Callable<Void> bounce = new Mailer(0)::bounce;
    stage.repeat(10, () -> pool.submit(bounce));
  }

  @Incident(code = "LEAK", cause = "Overloads")
  static void poolForEachRequest(Stage stage) {
    stage.repeat(4, () -> newFixedThreadPool(1, stage.threads()).execute(new Mailer(1)::send));
  }

  private static ThreadPoolExecutor bounded(Stage stage) {
    return new ThreadPoolExecutor(4, 4, 0, SECONDS, new LinkedBlockingQueue<>(20), stage.threads());
  }
}
