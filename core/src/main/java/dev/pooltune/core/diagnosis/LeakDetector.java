package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds creation sites that keep making pools and never shut them down. Thread-safe. */
public final class LeakDetector {
  /** Sites beyond this many are not watched until others are forgotten. */
  private static final int MOST_SITES = 2_048;

  /** Read without the lock. Sites are added, changed and removed only under it. */
  private final Map<String, Site> sites = new ConcurrentHashMap<>();

  public synchronized void created(String site) {
    Site known = sites.get(site);
    if (known == null && sites.size() < MOST_SITES) {
      known = new Site();
      sites.put(site, known);
    }
    if (known != null) {
      known.open++;
    }
  }

  /** Call this or {@link #collected}, once for each pool. */
  public synchronized void shutDown(String site) {
    Site known = sites.get(site);
    if (known != null && known.open > 0) {
      known.open--;
      known.shutDown++;
    }
  }

  /** Notes that a pool was dropped without being shut down. */
  public synchronized void collected(String site) {
    Site known = sites.get(site);
    if (known != null && known.open > 0) {
      known.open--;
      known.dropped++;
    }
  }

  /** The site's finding as of the last tick: the same object for as long as it reads the same. */
  public @Nullable Finding finding(String site) {
    Site known = sites.get(site);
    return known == null ? null : known.finding;
  }

  /** The same for all sites that leak. */
  public Map<String, Finding> findings() {
    Map<String, Finding> findings = new HashMap<>();
    for (Map.Entry<String, Site> site : sites.entrySet()) {
      Finding finding = site.getValue().finding;
      if (finding != null) {
        findings.put(site.getKey(), finding);
      }
    }
    return findings;
  }

  /** Judges each site. Call it once a second. */
  public void tick(long nowNanos) {
    for (Iterator<Map.Entry<String, Site>> all = sites.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<String, Site> entry = all.next();
      Site site = entry.getValue();
      long open;
      long dropped;
      boolean leaks;
      synchronized (this) {
        leaks = site.judge(nowNanos);
        open = site.open;
        dropped = site.dropped;
        if (open + dropped == 0) {
          all.remove();
        }
      }
      site.report(entry.getKey(), leaks, open, dropped);
    }
  }

  private static final class Site {
    /**
     * So many pools are a leak if they were dropped, or their number rose in {@link #RISES}
     * different seconds.
     */
    private static final int SUSPICIOUS = 20;

    private static final int RISES = 10;

    /** A site that has paused for so many times its usual gap was only slow to make them all. */
    private static final int MISSED_RISES = 30;

    /** So many are a leak even if the site shuts most of its pools down. */
    private static final int FAR_TOO_MANY = 1_000;

    /** A site that has added nothing for ten minutes has stopped leaking. */
    private static final long QUIET_NANOS = 600_000_000_000L;

    long open;
    long dropped;
    long shutDown;
    private long mostUnclosed;
    private long rises;
    private long firstRoseAtNanos;
    private long roseAtNanos;

    // Only the thread that ticks writes these.
    volatile @Nullable Finding finding;
    private long reportedOpen;
    private long reportedDropped;

    boolean judge(long nowNanos) {
      long unclosed = open + dropped;
      if (unclosed > mostUnclosed) {
        mostUnclosed = unclosed;
        firstRoseAtNanos = rises++ == 0 ? nowNanos : firstRoseAtNanos;
        roseAtNanos = nowNanos;
      } else if (nowNanos - roseAtNanos > QUIET_NANOS) {
        dropped = 0;
        mostUnclosed = open;
        return false;
      }
      // Pools that are made once and kept, one for each shard say, are no leak.
      boolean goesOn =
          rises >= RISES
              && (nowNanos - roseAtNanos) / MISSED_RISES
                  <= (roseAtNanos - firstRoseAtNanos) / rises;
      boolean suspicious = dropped >= SUSPICIOUS || (unclosed >= SUSPICIOUS && goesOn);
      return (suspicious && unclosed > shutDown) || unclosed >= FAR_TOO_MANY;
    }

    void report(String name, boolean leaks, long openNow, long droppedNow) {
      if (!leaks) {
        finding = null;
      } else if (finding == null || openNow != reportedOpen || droppedNow != reportedDropped) {
        reportedOpen = openNow;
        reportedDropped = droppedNow;
        Statement evidence =
            Phrase.LEAKED.of(
                name, openNow + droppedNow, Phrase.DROPPED.when(droppedNow > 0, droppedNow));
        finding = new Finding(Code.LEAK, "", evidence, Phrase.CURE_LEAK);
      }
    }
  }
}
