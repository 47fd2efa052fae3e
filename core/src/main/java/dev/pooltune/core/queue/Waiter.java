package dev.pooltune.core.queue;

import org.jspecify.annotations.Nullable;

/**
 * One wait of one thread in a {@link WaitingRoom}. Never reused, so that a late wake-up is
 * harmless.
 */
final class Waiter {
  final Thread thread = Thread.currentThread();

  /** Set once the thread will no longer act on being chosen. */
  volatile boolean gone;

  /**
   * When it was chosen. Written before the room's {@code chosen} and read after it; two wakers may
   * race, which at worst misjudges one pause.
   */
  long chosenNanos;

  /** The queue's departures when it was chosen, published like {@link #chosenNanos}. */
  long departuresWhenChosen;

  /** Links of the room's list, guarded by the room's monitor. */
  @Nullable Waiter next;

  @Nullable Waiter previous;
}
