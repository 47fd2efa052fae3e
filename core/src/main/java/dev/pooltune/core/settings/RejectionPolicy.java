package dev.pooltune.core.settings;

import dev.pooltune.core.support.HostText;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a pool does with a task that it cannot take, by name. It holds no object of the host. */
public final class RejectionPolicy {
  public static final RejectionPolicy ABORT = new RejectionPolicy("Abort", false);
  public static final RejectionPolicy CALLER_RUNS = new RejectionPolicy("CallerRuns", false);
  public static final RejectionPolicy DISCARD = new RejectionPolicy("Discard", false);
  public static final RejectionPolicy DISCARD_OLDEST = new RejectionPolicy("DiscardOldest", false);

  private static final RejectionPolicy[] STANDARD = {ABORT, CALLER_RUNS, DISCARD, DISCARD_OLDEST};

  private final String name;
  private final boolean custom;

  private RejectionPolicy(String name, boolean custom) {
    this.name = name;
    this.custom = custom;
  }

  /** A policy that only the application can set, shown as its handler's class name. */
  public static RejectionPolicy custom(String className) {
    return new RejectionPolicy(className, true);
  }

  /** The policy that a handler carries out. A subclass of a standard handler is custom. */
  public static RejectionPolicy of(RejectedExecutionHandler handler) {
    String className = handler.getClass().getName();
    switch (className) {
      case "java.util.concurrent.ThreadPoolExecutor$AbortPolicy":
        return ABORT;
      case "java.util.concurrent.ThreadPoolExecutor$CallerRunsPolicy":
        return CALLER_RUNS;
      case "java.util.concurrent.ThreadPoolExecutor$DiscardPolicy":
        return DISCARD;
      case "java.util.concurrent.ThreadPoolExecutor$DiscardOldestPolicy":
        return DISCARD_OLDEST;
      default:
        return custom(className);
    }
  }

  /**
   * Reads a standard policy's name, in any letter case, with or without {@code Policy}.
   *
   * @throws IllegalArgumentException with the valid names, if it is none of them
   */
  public static RejectionPolicy parse(String text) {
    String name = text.trim();
    for (RejectionPolicy policy : STANDARD) {
      if (name.equalsIgnoreCase(policy.name) || name.equalsIgnoreCase(policy.name + "Policy")) {
        return policy;
      }
    }
    throw new IllegalArgumentException(
        "rejectionPolicy cannot be "
            + HostText.quote(name)
            + ". Use Abort, CallerRuns, Discard or DiscardOldest.");
  }

  static List<String> standardNames() {
    return Arrays.stream(STANDARD).map(RejectionPolicy::toString).collect(Collectors.toList());
  }

  public boolean isCustom() {
    return custom;
  }

  /** The JDK's own handler for this standard policy. */
  public RejectedExecutionHandler newHandler() {
    if (custom) {
      throw new IllegalStateException("Only the application can make a " + name);
    } else if (equals(CALLER_RUNS)) {
      return new ThreadPoolExecutor.CallerRunsPolicy();
    } else if (equals(DISCARD)) {
      return new ThreadPoolExecutor.DiscardPolicy();
    } else if (equals(DISCARD_OLDEST)) {
      return new ThreadPoolExecutor.DiscardOldestPolicy();
    }
    return new ThreadPoolExecutor.AbortPolicy();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RejectionPolicy
        && ((RejectionPolicy) other).custom == custom
        && ((RejectionPolicy) other).name.equals(name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
