package dev.pooltune.core.incident;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.Words;
import dev.pooltune.core.history.Load;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tells the log and Flight Recorder when findings begin and end.
 *
 * <p>The log is folded in two ways. A finding that comes back gets one more line, and then none
 * until it has stayed away. And what is beyond a minute's share of lines is only counted.
 */
final class Announcer {
  private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final int LINES_A_MINUTE = 30;

  /** So that a flood of one finding leaves room for another. */
  private static final int LINES_OF_A_KIND = 10;

  private static final long SUMMARY_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final int POOLS_NAMED = 5;

  private final Consumer<String> log;
  private final FlightRecorder flightRecorder;

  /** The kind and the time of each line of the last minute. */
  private final Deque<String> kinds = new ArrayDeque<>();

  private final Deque<Long> times = new ArrayDeque<>();
  private final Map<String, Integer> foldedKinds = new TreeMap<>();
  private final Set<String> foldedPools = new LinkedHashSet<>();
  private long foldedSinceNanos;
  private long nowNanos;

  Announcer(Consumer<String> log, FlightRecorder flightRecorder) {
    this.log = log;
    this.flightRecorder = flightRecorder;
  }

  void began(String pool, Episode episode, Finding finding) {
    flightRecorder.finding(pool, episode, finding);
    if (episode.times <= 2) {
      write(
          pool,
          episode.code + " began",
          () ->
              (episode.times == 1 ? " at " : " again at ")
                  + date(episode.beganNanos)
                  + finding.toString().substring(episode.code.length()));
    }
  }

  void ended(String pool, Episode episode) {
    flightRecorder.finding(pool, episode, null);
    if (episode.times == 1) {
      writeEnd(pool, episode, "");
    }
  }

  /** The finding has ended, and has not come back. */
  void settled(String pool, Episode episode) {
    if (episode.times > 1) {
      writeEnd(pool, episode, " in which it came " + episode.times + " times");
    }
  }

  /** Call it once a second, before the pools' ticks. */
  void tick(long nanos) {
    nowNanos = nanos;
    while (!times.isEmpty() && nowNanos - times.getFirst() > MINUTE_NANOS) {
      times.removeFirst();
      kinds.removeFirst();
    }
    if (!foldedKinds.isEmpty() && nowNanos - foldedSinceNanos >= SUMMARY_NANOS) {
      StringJoiner counts = new StringJoiner(", ");
      foldedKinds.forEach((kind, count) -> counts.add(count + " more " + kind));
      log.accept(
          ("Too many findings for a line each since " + date(foldedSinceNanos) + ": " + counts)
              + (". Among their pools: " + String.join(", ", foldedPools)));
      foldedKinds.clear();
      foldedPools.clear();
    }
  }

  private void writeEnd(String pool, Episode episode, String flapping) {
    write(
        pool,
        episode.code + " ended",
        () ->
            (" at " + date(episode.endNanos))
                + (", after " + Words.duration((episode.endNanos - episode.startNanos) / 1e6))
                + (flapping + "." + peak(episode.peak)));
  }

  private void write(String pool, String kind, Supplier<String> rest) {
    if (kinds.size() < LINES_A_MINUTE
        && kinds.stream().filter(kind::equals).count() < LINES_OF_A_KIND) {
      kinds.add(kind);
      times.add(nowNanos);
      log.accept(pool + ": " + kind + rest.get());
      return;
    }
    foldedSinceNanos = foldedKinds.isEmpty() ? nowNanos : foldedSinceNanos;
    foldedKinds.merge(kind, 1, Integer::sum);
    if (foldedPools.size() < POOLS_NAMED) {
      foldedPools.add(pool);
    }
  }

  private static String peak(Load peak) {
    List<String> parts = new ArrayList<>();
    addPart(parts, peak.get(Load.ACTIVE), " active");
    addPart(parts, peak.get(Load.QUEUED), " queued");
    if (peak.get(Load.WAIT) >= 1) {
      parts.add("a wait of " + Words.duration(peak.get(Load.WAIT)));
    }
    addPart(parts, peak.get(Load.REJECTED), " rejected a second");
    addPart(parts, peak.get(Load.FAILED), " failed a second");
    return parts.isEmpty() ? "" : " Peak: " + String.join(", ", parts) + ".";
  }

  private static void addPart(List<String> parts, float figure, String words) {
    if (figure > 0) {
      parts.add(Words.number(figure) + words);
    }
  }

  /** Standard error often ends up in a file without times. */
  private static Instant date(long nanos) {
    return Instant.ofEpochSecond(Dates.now().millis(nanos) / 1000);
  }
}
