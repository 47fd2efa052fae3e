package dev.pooltune.agent.client;

import java.util.Map;
import java.util.Objects;

/** Threads that are in no pool, and whose names differ only in numbers, at one moment. */
public final class ThreadGroupSnapshot {
  /** With a star for each number. Text from the host. */
  public final String name;

  public final int threads;

  /** What the live ones have used so far; NaN if the JVM does not tell. */
  public final double cpuMillis;

  ThreadGroupSnapshot(Map<?, ?> row) {
    name = String.valueOf(row.get("name"));
    threads = (Integer) Objects.requireNonNull(row.get("threads"));
    cpuMillis = (Double) Objects.requireNonNull(row.get("cpuMillis"));
  }
}
