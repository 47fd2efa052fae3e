package dev.pooltune.core.profile;

import dev.pooltune.core.naming.CreationStack;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a thread spends its time on, and in which of the application's methods. Only text. */
public final class Wait {
  /** The kinds of thing to wait for. */
  public enum Kind {
    CPU,
    /** A monitor, or a lock of {@code java.util.concurrent}. */
    LOCK,
    /** Anything else that lets only so many through: a rate limiter or a full queue too. */
    SEMAPHORE,
    /** A connection from a pool. */
    CONNECTION,
    NETWORK,
    FILE,
    SLEEP,
    /** The result of another thread's work. */
    FUTURE,
    /** Something to do, as a consumer or an accept loop waits for it. */
    WORK,
    OTHER;

    /** Whether a further thread would only stand in the same line. */
    public boolean isLimited() {
      return this == LOCK || this == SEMAPHORE || this == CONNECTION;
    }
  }

  static final String A_FUTURE = "a future";

  public final Kind kind;

  /** As a noun, like {@code a HikariCP connection}; for a lock, its class. */
  public final String resource;

  /** Like {@code OrderRepository.find}; null if only the JDK's code is on the stack. */
  public final @Nullable String method;

  /** The same as a stack trace shows it. Waits that differ only in this are equal. */
  public final @Nullable String frame;

  Wait(Kind kind, String resource, @Nullable StackTraceElement caller) {
    this.kind = kind;
    this.resource = resource;
    this.method = caller == null ? null : Stack.shortName(caller);
    this.frame = caller == null ? null : CreationStack.describe(caller);
  }

  /** Whether it is never how a task idles, as a latch or a socket may be. */
  public boolean isMeantToEnd() {
    return kind == Kind.LOCK || kind == Kind.CONNECTION || resource.equals(A_FUTURE);
  }

  public boolean isForSameResource(Wait other) {
    return kind == other.kind && resource.equals(other.resource);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Wait
        && isForSameResource((Wait) other)
        && Objects.equals(method, ((Wait) other).method);
  }

  @Override
  public int hashCode() {
    return Objects.hash(resource, method);
  }
}
