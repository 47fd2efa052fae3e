package dev.pooltune.agent.ui;

import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.PoolSnapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The recent gauges of every pool, so that a pool has a past from the moment it is selected. */
@SuppressWarnings("EnumOrdinal") // There are hundreds of thousands of samples: no maps, no boxes.
final class History {
  static final long SPAN_MILLIS = TimeUnit.MINUTES.toMillis(5);

  private static final Gauge[] GAUGES = Gauge.values();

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
