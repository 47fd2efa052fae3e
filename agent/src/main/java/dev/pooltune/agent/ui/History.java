package dev.pooltune.agent.ui;

import static java.util.Objects.requireNonNull;

import dev.pooltune.agent.client.Fields;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.PoolSnapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What the charts draw: the agent's series, or for a pool without one, the table's last minutes.
 */
@SuppressWarnings("EnumOrdinal") // There are hundreds of thousands of samples: no maps, no boxes.
final class History {
  static final long SPAN_MILLIS = TimeUnit.MINUTES.toMillis(5);

  private static final Gauge[] GAUGES = Gauge.values();
  private static final Map<Gauge, String> KEPT_BY_AGENT = new EnumMap<>(Gauge.class);

  static {
    KEPT_BY_AGENT.put(Gauge.THREADS, "threads");
    KEPT_BY_AGENT.put(Gauge.ACTIVE, "active");
    KEPT_BY_AGENT.put(Gauge.CORE, "corePoolSize");
    KEPT_BY_AGENT.put(Gauge.QUEUED, "queued");
    KEPT_BY_AGENT.put(Gauge.WAIT, "waitMillis");
    KEPT_BY_AGENT.put(Gauge.RUN, "runMillis");
    KEPT_BY_AGENT.put(Gauge.REJECTED, "rejectedPerSecond");
  }

  private Map<String, Deque<Sample>> samplesByPool = new HashMap<>();

  /** Adds a sample to each pool, and forgets the pools that are gone. */
  void record(List<PoolSnapshot> pools, long nowMillis) {
    Map<String, Deque<Sample>> living = new HashMap<>();
    for (PoolSnapshot pool : pools) {
      Deque<Sample> samples =
          samplesByPool.computeIfAbsent(pool.objectName(), name -> new ArrayDeque<>());
      Sample sample = new Sample(nowMillis);
      for (Gauge gauge : GAUGES) {
        sample.values[gauge.ordinal()] = gauge.value(pool);
      }
      samples.addLast(sample);
      while (samples.getFirst().timeMillis < nowMillis - SPAN_MILLIS) {
        samples.removeFirst();
      }
      living.put(pool.objectName(), samples);
    }
    samplesByPool = living;
  }

  /** Breaks every line, so that no chart suggests values for a time without an answer. */
  void interrupt() {
    for (Deque<Sample> samples : samplesByPool.values()) {
      if (!samples.getLast().isGap()) {
        samples.addLast(new Sample(samples.getLast().timeMillis + 1));
      }
    }
  }

  /** Oldest first. */
  List<Sample> of(String objectName) {
    Deque<Sample> samples = samplesByPool.get(objectName);
    return samples == null ? new ArrayList<>() : new ArrayList<>(samples);
  }

  /**
   * The samples of a series that the agent has kept, on this machine's clock. Its wait and run
   * times are means.
   */
  static List<Sample> of(Fields series, long spanMillis, long nowMillis) {
    long[] times = (long[]) requireNonNull(series.values().get("timesMillis"));
    long hostAhead = (long) series.number("nowMillis") - nowMillis;
    List<Sample> samples = new ArrayList<>();
    // A point holds until the next, and the last one only marks the end.
    for (int point = 0; point < times.length - 1; point++) {
      long start = Math.max(times[point] - hostAhead, nowMillis - spanMillis);
      long end = Math.min(times[point + 1] - hostAhead - 1, nowMillis);
      if (start < end) {
        add(samples, start, series, point);
        add(samples, end, series, point);
      }
    }
    return samples;
  }

  private static void add(List<Sample> samples, long timeMillis, Fields series, int point) {
    Sample sample = new Sample(timeMillis);
    KEPT_BY_AGENT.forEach(
        (gauge, name) ->
            sample.values[gauge.ordinal()] =
                ((float[]) requireNonNull(series.values().get(name)))[point]);
    if (!samples.isEmpty()) {
      // The gauge is a running count, and the series has its rate.
      Sample last = samples.get(samples.size() - 1);
      double before = Double.isNaN(last.value(Gauge.REJECTED)) ? 0 : last.value(Gauge.REJECTED);
      sample.values[Gauge.REJECTED.ordinal()] =
          before + sample.value(Gauge.REJECTED) * (timeMillis - last.timeMillis) / 1e3;
    }
    samples.add(sample);
  }

  /** One pool's gauges at one time. */
  static final class Sample {
    final long timeMillis;
    private final double[] values = new double[GAUGES.length];

    private Sample(long timeMillis) {
      this.timeMillis = timeMillis;
      Arrays.fill(values, Double.NaN);
    }

    double value(Gauge gauge) {
      return values[gauge.ordinal()];
    }

    private boolean isGap() {
      return Arrays.stream(values).allMatch(Double::isNaN);
    }
  }
}
