package dev.pooltune.core.registry;

import dev.pooltune.core.naming.NameTable;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.naming.PoolName;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The registry's record of a pool: its name, its publication, and a way to it that does not keep it
 * alive.
 *
 * <p>A pool is <em>listed</em> once it has a place in the name table, and published once there is a
 * publisher too. Publishing runs the host's listeners, so no lock is held meanwhile. Instead one
 * thread at a time is marked {@code listing}, and cleans up if the pool ends under its hands.
 */
public final class PoolEntry extends WeakReference<Object> {
  private final Origin origin;

  /** Null if the referent is the managed pool itself, as against an executor that is not ours. */
  private final @Nullable ManagedPool foreignPool;

  private final int executorHash;
  private volatile PoolName name;
  private volatile @Nullable Publication publication;
  private boolean listing;
  private boolean ended;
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

  @Nullable Publication publication() {
    return publication;
  }

  /** Lists and publishes the pool, as far as that is possible and has not been done. */
  void list(NameTable names, @Nullable Publisher publisher) {
    synchronized (this) {
      if (listing || ended || publication != null || (publisher == null && isListed())) {
        return;
      }
      listing = true;
    }
    try {
      if (!isListed()) {
        claimName(names, 0);
      }
      while (publisher != null && isListed() && publication == null) {
        publication = publisher.publish(this);
        if (publication == null) {
          names.release(name);
          claimName(names, name.number());
        }
      }
    } finally {
      if (finishListing()) {
        unlist(names);
      }
    }
  }

  /** Withdraws the pool and frees its name. Idempotent. */
  void end(NameTable names) {
    synchronized (this) {
      boolean doneByOther = ended || listing;
      ended = true;
      if (doneByOther) {
        return;
      }
    }
    unlist(names);
  }

  /** True for the first caller only, so that a pool is counted once as shut down or as dropped. */
  synchronized boolean leaveRunning() {
    boolean first = !leftRunning;
    leftRunning = true;
    return first;
  }

  private void claimName(NameTable names, int after) {
    PoolName claimed = names.claim(origin.name(), after);
    name = claimed == null ? new PoolName(origin.name(), 0) : claimed;
  }

  private synchronized boolean finishListing() {
    listing = false;
    return ended;
  }

  private void unlist(NameTable names) {
    Publication shown = publication;
    publication = null;
    if (shown != null) {
      shown.withdraw();
    }
    if (isListed()) {
      names.release(name);
    }
  }
}
