package dev.pooltune.core.incident;

import dev.pooltune.core.history.Series;
import dev.pooltune.core.support.Headroom;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Shares out the memory for series: some pools get detail, more an outline, and the rest none. */
final class PoolRecords {
  private static final long SHARING_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** The highest rank first, and then those added since they were ranked. */
  final List<PoolRecord> all = new ArrayList<>();

  private final long mostBytes;
  private long freeBytes;
  private long sharedNanos;
  private boolean outdated = true;
  private int lastId;

  PoolRecords(long mostBytes) {
    this.mostBytes = mostBytes;
    this.freeBytes = mostBytes;
  }

  PoolRecord add(String name, long nowNanos) {
    PoolRecord record = new PoolRecord(++lastId, name, nowNanos);
    all.add(record);
    freeBytes -= record.bytes();
    grant(record, Series.BYTES + Series.DETAIL_BYTES <= freeBytes, Series.BYTES <= freeBytes);
    outdated |= freeBytes < 0;
    return record;
  }

  /** Has the memory shared out anew at the next tick, if this pool stands to gain by that. */
  void claim(PoolRecord record) {
    outdated |= !record.isDetailed();
  }

  void end(PoolRecord record, long nowNanos) {
    record.gone = true;
    if (!record.isWorthKeeping(nowNanos)) {
      record.series = null;
      outdated = true;
    }
  }

  /** What the live pools' records take beyond the share, even without any series. */
  long excessBytes() {
    return Math.max(0, -freeBytes);
  }

  void tick(long nowNanos) {
    if (outdated || nowNanos - sharedNanos >= SHARING_NANOS) {
      outdated = false;
      sharedNanos = nowNanos;
      share(nowNanos);
    }
  }

  /** An outline for every pool goes before detail, except for a third of the memory. */
  private void share(long nowNanos) {
    all.removeIf(record -> record.gone && !record.isWorthKeeping(nowNanos));
    all.forEach(record -> record.rank(nowNanos));
    all.sort(Comparator.comparingDouble(record -> -record.rank));
    long living = all.stream().filter(record -> !record.gone).mapToLong(PoolRecord::bytes).sum();
    long dead = all.stream().filter(record -> record.gone).mapToLong(PoolRecord::bytes).sum();
    freeBytes = mostBytes - living;
    long forDetail = Math.max(freeBytes / 3, freeBytes - dead - (long) all.size() * Series.BYTES);
    long detailed = forDetail / Series.DETAIL_BYTES;
    for (PoolRecord record : all) {
      long outline = Series.BYTES + (record.gone ? record.bytes() : 0);
      // A pool that is gone would gain nothing from detail that it does not have yet.
      boolean getsDetail =
          detailed > 0
              && outline + Series.DETAIL_BYTES <= freeBytes
              && (!record.gone || record.isDetailed());
      detailed -= getsDetail ? 1 : 0;
      grant(record, getsDetail, outline <= freeBytes);
    }
    all.removeIf(record -> record.gone && record.series == null);
  }

  private void grant(PoolRecord record, boolean detail, boolean outline) {
    Series series = record.series == null && outline ? new Series() : record.series;
    record.series = outline ? series : null;
    if (outline && series != null) {
      series.setDetailed(detail && (series.isDetailed() || Headroom.exists()));
      freeBytes -= Series.BYTES + (detail ? Series.DETAIL_BYTES : 0);
      freeBytes -= record.gone ? record.bytes() : 0;
    }
  }
}
