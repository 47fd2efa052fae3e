package dev.pooltune.core.stats;

import java.util.Deque;
import java.util.concurrent.BlockingQueue;

/**
 * Finds the objects that a queue of unknown order holds several times over, as it may a lambda that
 * captures nothing. Their probes cannot be matched by identity alone. An object that is merely
 * submitted again after it has run is not one of them.
 *
 * <p>It remembers some identity hashes, and takes no lock: a race only forgets one.
 */
final class Copies {
  private static final int SLOTS = 32;

  private final BlockingQueue<Runnable> queue;
  private final boolean mayPeek;
  private final Probes probes;
  private final int[] sampled = new int[SLOTS];
  private final int[] copied = new int[SLOTS];

  Copies(BlockingQueue<Runnable> queue, Probes probes) {
    this.queue = queue;
    // A deque's peek() calls its peekFirst().
    this.mayPeek =
        QueueOrder.areJdkMethods(queue, "peek")
            && (!(queue instanceof Deque) || QueueOrder.areJdkMethods(queue, "peekFirst"));
    this.probes = probes;
  }

  /** Called with a sampled task that is about to be queued. */
  boolean mayBeAhead(Runnable task, int hash, int weight) {
    int slot = Math.floorMod(hash, SLOTS);
    boolean sampledBefore = sampled[slot] == hash;
    sampled[slot] = hash;
    // While every task is sampled the probes show each copy.
    boolean worthAPeek = mayPeek && sampledBefore && weight > 1 && copied[slot] != hash;
    if (probes.includes(task) || (worthAPeek && isAtHead(task))) {
      copied[slot] = hash;
    }
    return copied[slot] == hash;
  }

  @SuppressWarnings("ReferenceEquality") // A task's equals() is the host's code.
  private boolean isAtHead(Runnable task) {
    return queue.peek() == task;
  }
}
