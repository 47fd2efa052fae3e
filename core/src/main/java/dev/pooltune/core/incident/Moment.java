package dev.pooltune.core.incident;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.history.Load;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** An incident at one tick: the diagnosis, the load, and the profile with its stacks. */
final class Moment {
  /**
   * A moment must be this much worse to replace the worst, or a rising queue would at each tick.
   */
  private static final double WORSE = 1.05;

  /** Some findings come before any sample. So long after, samples still describe the moment. */
  private static final long PROFILE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final long nanos;
  private final List<String> findings;
  private final Load load;
  private Map<String, Object> profile = Collections.emptyMap();
  private long bytes;

  Moment(List<Finding> findings, Load load, long nowNanos) {
    this.nanos = nowNanos;
    this.findings = findings.stream().map(Finding::toString).collect(Collectors.toList());
    this.load = load;
    this.bytes = Incident.BYTES + Bytes.of(this.findings);
  }

  boolean isExceededBy(Load other) {
    return other.pressure() > load.pressure() * WORSE;
  }

  /** Takes the profile if it has none yet, and returns whether it did. */
  boolean complete(Supplier<Map<String, Object>> recentProfile, long nowNanos) {
    if (!profile.isEmpty() || nowNanos - nanos > PROFILE_NANOS) {
      return false;
    }
    profile = recentProfile.get();
    bytes += profile.isEmpty() ? 0 : Bytes.of(profile);
    return !profile.isEmpty();
  }

  long bytes() {
    return bytes;
  }

  Map<String, Object> data(Dates dates) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("timeMillis", dates.millis(nanos));
    data.put("findings", findings);
    data.put("load", load.data());
    data.put("profile", profile);
    return data;
  }
}
