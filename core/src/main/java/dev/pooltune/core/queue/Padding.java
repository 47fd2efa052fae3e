package dev.pooltune.core.queue;

/** Keeps a subclass's fields off the cache line of whatever lies before it in the heap. */
@SuppressWarnings("unused")
abstract class Padding {
  /** Fills the gap after the object header, where the JVM would put a subclass's field. */
  private int gap;

  private long before1, before2, before3, before4, before5, before6;
}
