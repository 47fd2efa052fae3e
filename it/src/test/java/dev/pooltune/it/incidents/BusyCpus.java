package dev.pooltune.it.incidents;

import static dev.pooltune.it.incidents.Incident.Threads.CANNOT_HELP;
import static java.util.concurrent.Executors.newFixedThreadPool;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Thumbnails;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The scenarios that burn a CPU. Their JVM is told that it has one. */
@SuppressWarnings("FutureReturnValueIgnored") // As in the applications that these stand for.
final class BusyCpus {
  private BusyCpus() {}

  @Incident(
      code = "SATURATED",
      cause = {"CPU", "Thumbnails.scale"},
      threads = CANNOT_HELP)
  static void fullCpu(Stage stage) {
    stage.send(60, newFixedThreadPool(2, stage.threads()), new Thumbnails(50)::scale);
  }

  /** JDK 8's scheduler has this keep-alive by default. */
  @Incident(
      code = "WASTEFUL",
      cause = {"no task", "CPU"})
  static void idleWorkerSpins(Stage stage) {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(0, stage.threads());
    pool.setKeepAliveTime(0, NANOSECONDS);
    pool.schedule(new Mailer(1)::send, 1, HOURS);
  }
}
