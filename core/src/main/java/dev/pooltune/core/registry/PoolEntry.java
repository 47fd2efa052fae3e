package dev.pooltune.core.registry;

import dev.pooltune.core.incident.PoolRecord;
import dev.pooltune.core.naming.NameTable;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.naming.ThreadNames;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The registry's record of a pool: its name, its listener, and a way to it that does not keep it
 * alive.
 *
 * <p>A pool is <em>listed</em> once it has a place in the name table, and published once there is a
 * publisher too. Publishing runs the host's listeners, so no lock is held meanwhile. Instead one
 * thread at a time is marked as {@code updating}, and cleans up if the pool ends under its hands.
 */
public final class PoolEntry extends WeakReference<Object> {
  private final Origin origin;

  /** Null if the referent is the managed pool itself, as against an executor that is not ours. */
  private final @Nullable ManagedPool foreignPool;

  private final int executorHash;
  private volatile PoolName name;
  private volatile @Nullable PoolListener listener;
  private volatile @Nullable String threadPattern;
  private volatile boolean ended;

  /** Null until the pool has done work. */
  volatile @Nullable PoolRecord record;

  private boolean updating;
  private boolean removed;
  private boolean leftRunning;

  PoolEntry(
      Object referent,
      @Nullable ManagedPool foreignPool,
      Origin origin,
      ReferenceQueue<Object> collected) {
    super(referent, collected);
    this.foreignPool = foreignPool;
    this.executorHash = foreignPool == null ? 0 : System.identityHashCode(referent);
    this.origin = origin;
    this.name = new PoolName(origin.name(), 0);
  }

  /** Null once the pool has been collected. */
  public @Nullable ManagedPool pool() {
    Object referent = get();
    return referent == null || foreignPool == null ? (ManagedPool) referent : foreignPool;
  }

  /** Fixed from the moment that the pool is published. */
  public PoolName name() {
    return name;
  }

  public Origin origin() {
    return origin;
  }

  /** A glob for its threads' names; null until a tick has seen one. It then stays the same. */
  @Nullable String threadPattern() {
    return threadPattern;
  }

  void workerSeen(@Nullable String threadName) {
    if (threadPattern == null && threadName != null) {
      threadPattern = origin.threadPattern(threadName);
    }
  }

  /** The names of its threads, as the settings file accepts them. */
  List<String> aliases() {
    String pattern = threadPattern;
    return pattern == null ? Collections.emptyList() : ThreadNames.aliases(origin.name(), pattern);
  }

  boolean isForeign() {
    return foreignPool != null;
  }

  /** A foreign executor's identity hash code, which outlives the executor. */
  int executorHash() {
    return executorHash;
  }

  boolean isListed() {
    return name.number() > 0;
  }

  boolean isPublished() {
    return listener != null;
  }

  boolean hasEnded() {
    return ended;
  }

  PoolListener listener() {
    PoolListener published = listener;
    return published == null ? PoolListener.NONE : published;
  }

  /** The pool has terminated or been collected. An {@link #update} must follow. */
  void end() {
    ended = true;
  }

  /**
   * Lists and publishes the pool as far as possible, or undoes that if it has ended. What throws is
   * tried again by the next call.
   *
   * @return whether the pool has been removed
   */
  boolean update(NameTable names, @Nullable Publisher publisher) {
    synchronized (this) {
      if (updating || removed) {
        return !updating;
      }
      updating = true;
    }
    boolean mine = true;
    try {
      if (!ended) {
        list(names, publisher);
      }
      synchronized (this) {
        // In one step, or a thread that ends the pool now would leave the clean-up to nobody.
        mine = ended;
        updating = mine;
      }
      if (mine) {
        unlist(names);
      }
      return mine;
    } finally {
      if (mine) {
        synchronized (this) {
          updating = false;
        }
      }
    }
  }

  /** True for the first caller only, so that a pool is counted once as shut down or as dropped. */
  synchronized boolean leaveRunning() {
    boolean first = !leftRunning;
    leftRunning = true;
    return first;
  }

  private void list(NameTable names, @Nullable Publisher publisher) {
    if (!isListed()) {
      claimName(names, 0);
    }
    while (publisher != null && isListed() && listener == null) {
      listener = publisher.publish(this);
      if (listener == null) {
        names.release(name);
        claimName(names, name.number());
      }
    }
  }

  private void claimName(NameTable names, int after) {
    PoolName claimed = names.claim(origin.name(), after);
    name = claimed == null ? new PoolName(origin.name(), 0) : claimed;
  }

  private void unlist(NameTable names) {
    listener().removed();
    listener = null;
    if (isListed()) {
      names.release(name);
    }
    removed = true;
  }
}
