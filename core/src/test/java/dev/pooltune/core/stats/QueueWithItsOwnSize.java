package dev.pooltune.core.stats;

import java.util.concurrent.LinkedBlockingQueue;

/** Submitters may not ask it for its length, and must count. */
@SuppressWarnings("serial") // Never serialized.
final class QueueWithItsOwnSize extends LinkedBlockingQueue<Runnable> {
  @Override
  public int size() {
    return super.size();
  }
}
