package dev.pooltune.core.stats;

import org.jspecify.annotations.Nullable;

/** A sampled task, kept by its submitter until it knows whether the queue has taken it. */
public final class Arrival {
  /** How many arrivals it stands for. */
  final int weight;

  /** The count of departures at which it should be the one that leaves. */
  final long position;

  final int lengthIfQueued;

  /** Whether the position comes from the queue's own size, rather than from our count. */
  final boolean measured;

  final @Nullable Probe probe;

  Arrival(int weight, long position, long lengthIfQueued, boolean measured, @Nullable Probe probe) {
    this.weight = weight;
    this.position = position;
    this.lengthIfQueued = (int) lengthIfQueued;
    this.measured = measured;
    this.probe = probe;
  }
}
