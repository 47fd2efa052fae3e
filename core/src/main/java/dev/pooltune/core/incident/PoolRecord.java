package dev.pooltune.core.incident;

import dev.pooltune.core.history.Load;
import dev.pooltune.core.history.LoadMeter;
import dev.pooltune.core.history.Series;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.sizing.Estimate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the {@link Recorder} has of one pool that has done work. Guarded by the recorder. */
public final class PoolRecord {
  /** What a record takes, without its name, series and incident. */
  private static final int BYTES = 200;

  private static final long DAY_NANOS = TimeUnit.DAYS.toNanos(1);
  private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final int TICKS_AVERAGED = 3_600;

  final int id;
  final String name;
  @Nullable Series series;

  /** The incident that a finding would now belong to. */
  volatile @Nullable Incident incident;

  boolean gone;

  /** Its claim to memory, as of the last {@link #rank}. */
  double rank;

  private @Nullable LoadMeter meter;
  private int ticks;
  private float meanActive;
  private int maximumPoolSize;
  private int reachableSize;
  private int queueCapacity;
  private long tickedNanos;
  private long troubledNanos;
  private long watchedNanos;

  PoolRecord(int id, String name, long nowNanos) {
    this.id = id;
    this.name = name;
    tickedNanos = nowNanos;
    troubledNanos = nowNanos - DAY_NANOS;
    watchedNanos = nowNanos - MINUTE_NANOS;
  }

  static long secondOf(long nanos) {
    return Math.floorDiv(nanos, 1_000_000_000L);
  }

  Load measure(Reading reading) {
    meter = meter == null ? new LoadMeter(reading) : meter;
    Load load = meter.next(reading);
    ticks = Math.min(ticks + 1, TICKS_AVERAGED);
    meanActive += (load.orZero(Load.ACTIVE) - meanActive) / ticks;
    maximumPoolSize = reading.settings.maximumPoolSize();
    reachableSize = Estimate.workersOf(reading);
    queueCapacity = reading.settings.queueCapacity();
    tickedNanos = reading.nanos;
    if (series != null) {
      series.add(secondOf(reading.nanos), load);
    }
    return load;
  }

  /** Whether an incident is still to be closed, which takes ticks. Any thread may ask. */
  public boolean hasIncident() {
    return incident != null;
  }

  void troubled(long nowNanos) {
    troubledNanos = nowNanos;
  }

  void watched(long nowNanos) {
    watchedNanos = nowNanos;
  }

  boolean isDetailed() {
    return series != null && series.isDetailed();
  }

  /** Of a pool that is gone: whether it has a series of the last day that tells something. */
  boolean isWorthKeeping(long nowNanos) {
    return series != null
        && nowNanos - tickedNanos < DAY_NANOS
        && (ticks >= 60 || nowNanos - troubledNanos < DAY_NANOS);
  }

  /**
   * First come the pools that an operator looks at, then those in trouble, those that were today,
   * the living and the dead. Among equals the busier wins, but must be twice as busy to take
   * another's place: pools that took turns would all lose their past.
   */
  void rank(long nowNanos) {
    int standing = gone ? 0 : 1;
    if (nowNanos - watchedNanos < MINUTE_NANOS) {
      standing = 4;
    } else if (nowNanos - troubledNanos < DAY_NANOS) {
      standing = incident == null ? 2 : 3;
    }
    double busy = (meanActive + 0.01) * (isDetailed() ? 4 : series != null ? 2 : 1);
    rank = standing + busy / (busy + 1);
  }

  /** Without the series. */
  long bytes() {
    return BYTES + Bytes.of(name) + (incident == null ? 0 : Incident.BYTES);
  }

  Map<String, Object> data(Dates dates) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("name", name);
    data.put("gone", gone);
    data.put("maximumPoolSize", maximumPoolSize);
    data.put("reachableSize", reachableSize);
    data.put("queueCapacity", queueCapacity);
    data.put("nowMillis", dates.millis(dates.nowNanos));
    if (series != null) {
      data.putAll(series.data(secondOf(dates.nowNanos), dates.millis(0)));
    }
    return data;
  }
}
