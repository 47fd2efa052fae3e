package dev.pooltune.it.incidents;

import static java.util.concurrent.Executors.newScheduledThreadPool;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Reports;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** What goes wrong in scheduled pools. */
@SuppressWarnings("FutureReturnValueIgnored") // As in the applications that these stand for.
final class Timers {
  private Timers() {}

  @Incident(
      code = "LATE",
      cause = {"Reports.renderPdf", "period"})
  static void overrunBesideAnIdleWorker(Stage stage) {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(2, stage.threads());
    pool.prestartAllCoreThreads();
    pool.scheduleAtFixedRate(new Reports(1000)::renderPdf, 0, 500, MILLISECONDS);
  }

  @Incident(
      code = "SATURATED",
      cause = {"Reports.renderPdf", "period"})
  static void overrunOnTheOnlyWorker(Stage stage) {
    newScheduledThreadPool(1, stage.threads())
        .scheduleAtFixedRate(new Reports(1000)::renderPdf, 0, 500, MILLISECONDS);
  }

  @Incident(code = "LATE", cause = "Reports.renderPdf")
  static void longJobDelaysAHeartbeat(Stage stage) {
    ScheduledExecutorService pool = newScheduledThreadPool(1, stage.threads());
    pool.scheduleAtFixedRate(new Mailer(1)::send, 0, 500, MILLISECONDS);
    pool.scheduleAtFixedRate(new Reports(4000)::renderPdf, 0, 5, SECONDS);
  }

  @Incident(
      code = "PERIODIC_TASK_DIED",
      cause = {"IllegalStateException", "no such template"})
  static void periodicTaskThrows(Stage stage) {
    newScheduledThreadPool(1, stage.threads())
        .scheduleWithFixedDelay(new Reports(0)::failToRender, 1, 1, SECONDS);
  }

  @Incident(
      code = "WASTEFUL",
      cause = {"cancelled", "RemoveOnCancel"})
  static void cancelledTimers(Stage stage) {
    ScheduledExecutorService pool = newScheduledThreadPool(1, stage.threads());
    for (int request = 0; request < 140_000; request++) {
      pool.schedule(new Mailer(1)::send, 1, HOURS).cancel(false);
    }
  }
}
