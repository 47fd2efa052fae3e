package dev.pooltune.it.bench;

import static dev.pooltune.it.bench.Contender.JDK;
import static dev.pooltune.it.bench.Contender.POOLTUNE;
import static dev.pooltune.it.bench.Target.Rule.EXCESS_AT_MOST;
import static dev.pooltune.it.bench.Target.Rule.GAIN;
import static dev.pooltune.it.bench.Target.Rule.RATIO_AT_LEAST;
import static dev.pooltune.it.bench.Target.Rule.RATIO_AT_MOST;

import dev.pooltune.it.bench.Row.Case;
import java.util.List;

/** The rows and their targets. */
final class Plan {
  static final String THROUGHPUT = "throughput";

  /** It takes a minute to fill the statistics' window, and the heap's size has no noise. */
  static final String MEASURED_ONCE = "busy-pool";

  private static final String RATE = "million tasks a second";
  private static final Target PARITY = RATIO_AT_LEAST.of(0.95);
  private static final Target WITHIN_THREE_PERCENT = RATIO_AT_LEAST.of(0.97);
  private static final List<Contender> PAIR = List.of(POOLTUNE, JDK);
  private static final List<Contender> WITH_PEERS =
      List.of(
          POOLTUNE,
          JDK,
          Contender.MICROMETER,
          Contender.JBOSS,
          Contender.JETTY,
          Contender.FORK_JOIN);

  private Plan() {}

  static List<Row> speed(boolean full) {
    Cases cases = new Cases(full);
    return List.of(
        new Row(
            THROUGHPUT,
            "Empty tasks on an adopted queue",
            RATE,
            GAIN.of(4),
            Probes::jmh,
            WITH_PEERS,
            cases.emptyTasks()),
        new Row(
            "round-trip",
            "Submit and wait, one task at a time",
            RATE,
            GAIN.of(1.5),
            Probes::jmh,
            WITH_PEERS,
            cases.roundTrips()),
        new Row(
            "long-tasks",
            "Longer and blocking tasks",
            RATE,
            PARITY,
            Probes::jmh,
            full ? WITH_PEERS : PAIR,
            cases.longTasks()),
        new Row(
            "other-pools",
            "Other queues, pools and loads",
            RATE,
            Target.Rule.NONE.of(0),
            Probes::jmh,
            PAIR,
            cases.otherPools()),
        new Row("one-cpu", "One CPU", RATE, PARITY, Probes::jmhOnOneCpu, PAIR, cases.oneCpu()),
        new Row(
            "light-load",
            "CPU at light, paced load",
            "µs of CPU a task",
            RATIO_AT_MOST.of(1.1),
            Probes::jmh,
            PAIR,
            cases.paced()),
        new Row(
            "plain-queue",
            "A LinkedBlockingQueue outside any pool",
            "million pairs a second",
            WITHIN_THREE_PERCENT,
            Probes::jmh,
            PAIR,
            cases.alone("offer and poll", "queueOutsideAnyPool")),
        new Row(
            "read",
            "Every attribute read ten times a second",
            RATE,
            WITHIN_THREE_PERCENT,
            Probes::jmh,
            List.of(Contender.POOLTUNE_READ, POOLTUNE),
            cases.whileRead()),
        new Row(
            "profiled",
            "A pool that is being profiled",
            RATE,
            RATIO_AT_LEAST.of(0.98),
            Probes::jmh,
            List.of(Contender.POOLTUNE_PROFILED, POOLTUNE),
            cases.whileProfiled()));
  }

  static List<Row> cost(boolean full) {
    return List.of(
        new Row(
            "start-up",
            "Start-up added to a small application",
            "ms",
            RATIO_AT_MOST.of(0.5),
            Probes::startUp,
            List.of(POOLTUNE, Contender.JMX_EXPORTER, Contender.TRANSMITTABLE_THREAD_LOCAL),
            one("one pool, one task", "")),
        new Row(
            "short-lived",
            "A short-lived pool",
            "µs",
            RATIO_AT_MOST.of(1.5),
            Probes::jmh,
            PAIR,
            new Cases(full).shortLived()),
        new Row(
            "metering",
            "Metering a task on another engine",
            "ns a task",
            EXCESS_AT_MOST.of(50),
            Probes::jmh,
            List.of(Contender.POOLTUNE_OBSERVING, JDK),
            new Cases(full).otherEngines()),
        new Row(
            "unused-pool",
            "Heap added to an unused pool",
            "bytes",
            EXCESS_AT_MOST.of(4096),
            Probes::footprint,
            PAIR,
            one("with its MBean", "measure=unusedBytes")),
        new Row(
            MEASURED_ONCE,
            "Heap added to a busy pool",
            "bytes",
            EXCESS_AT_MOST.of(65_536),
            Probes::footprint,
            PAIR,
            lasting("busyBytes", full ? 300 : 61)),
        new Row(
            "idle",
            "CPU added to an idle JVM with ten pools",
            "ms a second",
            EXCESS_AT_MOST.of(1),
            Probes::footprint,
            PAIR,
            lasting("idleCpu", full ? 30 : 2)),
        list(10, 1),
        list(2000, 3));
  }

  /** For JDK 21 and later. */
  static List<Row> virtual(boolean full) {
    Cases cases = new Cases(full);
    return List.of(
        new Row(
            "virtual-thread",
            "Starting and ending an empty virtual thread",
            RATE,
            RATIO_AT_LEAST.of(1 / 1.1),
            Probes::jmh,
            PAIR,
            List.of(
                cases.alone("from a factory", "virtualFromFactory").get(0),
                cases.alone("submitted", "virtualFromExecutor").get(0))),
        new Row(
            "virtual-heap",
            "Heap added to each of a million live virtual threads",
            "bytes",
            EXCESS_AT_MOST.of(64),
            Probes::footprint,
            PAIR,
            one("parked", "measure=virtualBytes")));
  }

  private static Row list(int pools, int seconds) {
    return new Row(
        "list-" + pools,
        "`list` of " + pools + " pools",
        "s",
        EXCESS_AT_MOST.of(seconds),
        Probes::list,
        List.of(POOLTUNE),
        one("over remote JMX", "measure=keepPools pools=" + pools));
  }

  private static List<Case> lasting(String measure, int seconds) {
    return one("over " + seconds + " s", "measure=" + measure + " seconds=" + seconds);
  }

  private static List<Case> one(String label, String request) {
    return List.of(new Case(label, request));
  }
}
