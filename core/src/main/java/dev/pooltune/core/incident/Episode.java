package dev.pooltune.core.incident;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.history.Load;
import org.jspecify.annotations.Nullable;

/** One finding of an incident, from when it first began until it has stayed away for a minute. */
final class Episode {
  final String code;
  final String key;
  final long startNanos;

  /** When it last began. */
  long beganNanos;

  /** The finding, while its announcement waits for its cause. */
  @Nullable Finding unannounced;

  /** When it ended; while it lasts, the latest tick. */
  long endNanos;

  /** How often it has begun. */
  int times;

  boolean lasts;
  boolean settled;
  Load peak = Load.UNKNOWN;

  /** Evidence, cause and advice, as of the worst moment; empty if the incident is not kept. */
  String text = "";

  Episode(Finding finding, long nowNanos) {
    code = finding.code();
    key = finding.key();
    startNanos = nowNanos;
  }
}
