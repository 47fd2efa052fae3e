package dev.pooltune.core.incident;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.history.Load;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pool's trouble, from its first finding until it has had none for a minute. */
final class Incident {
  /** What an incident and one episode take, without any text. */
  static final int BYTES = 260;

  private static final long CALM_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** The log may be all that is left afterwards, so a finding's line waits so long for a cause. */
  private static final long CAUSE_NANOS = TimeUnit.SECONDS.toNanos(15);

  private static final int MOST_EPISODES = 10;
  private static final int MOST_CHANGES = 20;

  private final int id;
  private final String pool;
  private final long startNanos;
  private final List<Episode> episodes = new ArrayList<>(1);
  private List<SettingChange> changes = Collections.emptyList();
  private Load peak = Load.UNKNOWN;
  private @Nullable Moment onset;
  private @Nullable Moment worst;

  /** False once it has had to make room. It then only follows its findings, for the log. */
  private boolean kept = true;

  private boolean takesMoments = true;

  Incident(int id, String pool, long nowNanos) {
    this.id = id;
    this.pool = pool;
    this.startNanos = nowNanos;
  }

  /** Takes in a tick, and returns whether it now holds more than before. */
  boolean tick(
      List<Finding> findings,
      Load load,
      Supplier<Map<String, Object>> profile,
      long nowNanos,
      Announcer announcer) {
    episodes.forEach(episode -> follow(episode, findings, load, nowNanos, announcer));
    boolean grew = false;
    for (Finding finding : findings) {
      Episode episode = episodeOf(finding, nowNanos);
      if (!episode.lasts) {
        episode.lasts = true;
        episode.times++;
        episode.endNanos = nowNanos;
        episode.peak = episode.peak.max(load);
        episode.beganNanos = nowNanos;
        episode.unannounced = finding;
      }
      // A leak has no worst moment but the present.
      if (kept && ((episode.unannounced != null && episode.times == 1) || finding.isLeak())) {
        episode.text = finding.toString();
        grew = true;
      }
      if (episode.unannounced != null) {
        episode.unannounced = finding;
        if (!finding.awaitsSamples() || nowNanos - episode.beganNanos >= CAUSE_NANOS) {
          announce(episode, announcer);
        }
      }
    }
    if (findings.isEmpty()) {
      return false;
    }
    peak = kept ? peak.max(load) : peak;
    return (takesMoments && takeMoments(findings, load, profile, nowNanos)) || grew;
  }

  private void follow(
      Episode episode, List<Finding> findings, Load load, long nowNanos, Announcer announcer) {
    if (!episode.lasts) {
      if (nowNanos - episode.endNanos >= CALM_NANOS) {
        settle(episode, announcer);
      }
      return;
    }
    episode.endNanos = nowNanos;
    episode.peak = episode.peak.max(load);
    if (findings.stream().noneMatch(finding -> finding.key().equals(episode.key))) {
      episode.lasts = false;
      announce(episode, announcer);
      announcer.ended(pool, episode);
    }
  }

  private void announce(Episode episode, Announcer announcer) {
    Finding finding = episode.unannounced;
    episode.unannounced = null;
    if (finding != null) {
      announcer.began(pool, episode, finding);
    }
  }

  private void settle(Episode episode, Announcer announcer) {
    if (!episode.settled) {
      episode.settled = true;
      announcer.settled(pool, episode);
    }
  }

  private Episode episodeOf(Finding finding, long nowNanos) {
    for (Episode episode : episodes) {
      if (!episode.settled && episode.key.equals(finding.key())) {
        return episode;
      }
    }
    if (episodes.size() >= MOST_EPISODES) {
      episodes.stream().filter(episode -> episode.settled).findFirst().ifPresent(episodes::remove);
    }
    Episode episode = new Episode(finding, nowNanos);
    episodes.add(episode);
    return episode;
  }

  private boolean takeMoments(
      List<Finding> findings, Load load, Supplier<Map<String, Object>> profile, long nowNanos) {
    boolean worse = worst == null || worst.isExceededBy(load);
    if (worse) {
      worst = new Moment(findings, load, nowNanos);
      onset = onset == null ? worst : onset;
      findings.forEach(finding -> episodeOf(finding, nowNanos).text = finding.toString());
    }
    boolean sampled = onset != null && onset.complete(profile, nowNanos);
    return (worst != null && worst.complete(profile, nowNanos)) || sampled || worse;
  }

  /** The pool is gone, so its findings end now and cannot come back. */
  void close(long nowNanos, Announcer announcer) {
    for (Episode episode : episodes) {
      follow(episode, Collections.emptyList(), Load.UNKNOWN, nowNanos, announcer);
      settle(episode, announcer);
    }
  }

  boolean isClosed() {
    return episodes.stream().allMatch(episode -> episode.settled);
  }

  boolean lasts() {
    return episodes.stream().anyMatch(episode -> episode.lasts);
  }

  void add(SettingChange change) {
    if (kept) {
      changes = new ArrayList<>(changes);
      changes.add(change);
      if (changes.size() > MOST_CHANGES) {
        // The first attempts at a cure tell as much as the last ones.
        changes.remove(SettingChange.leastTelling(changes, MOST_CHANGES / 2));
      }
    }
  }

  /** Gives up most of its memory. */
  void dropMoments() {
    takesMoments = false;
    onset = null;
    worst = null;
  }

  void forget() {
    dropMoments();
    kept = false;
    peak = Load.UNKNOWN;
    changes = Collections.emptyList();
    episodes.forEach(episode -> episode.text = "");
  }

  @SuppressWarnings("ReferenceEquality")
  long bytes() {
    long bytes = Bytes.of(pool) + (onset == null ? 0 : onset.bytes());
    bytes += worst == null || worst == onset ? 0 : worst.bytes();
    for (Episode episode : episodes) {
      bytes += BYTES + Bytes.of(episode.key) + Bytes.of(episode.text);
    }
    for (SettingChange change : changes) {
      bytes += change.bytes();
    }
    return bytes;
  }

  /** In the JDK's types. What still lasts has no {@code endMillis}. */
  Map<String, Object> data(Dates dates) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("id", id);
    data.put("pool", pool);
    data.put("startMillis", dates.millis(startNanos));
    if (!lasts()) {
      data.put(
          "endMillis",
          episodes.stream().mapToLong(episode -> dates.millis(episode.endNanos)).max().orElse(0));
    }
    data.put(
        "findings",
        episodes.stream().map(episode -> data(episode, dates)).collect(Collectors.toList()));
    data.put("peak", peak.data());
    if (onset != null && worst != null) {
      data.put("onset", onset.data(dates));
      data.put("worst", worst.data(dates));
    }
    data.put("changes", SettingChange.data(changes, dates));
    return data;
  }

  private static Map<String, Object> data(Episode episode, Dates dates) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("code", episode.code);
    data.put("text", episode.text);
    data.put("startMillis", dates.millis(episode.startNanos));
    if (!episode.lasts) {
      data.put("endMillis", dates.millis(episode.endNanos));
    }
    data.put("times", episode.times);
    return data;
  }
}
