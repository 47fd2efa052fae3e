package dev.pooltune.core.support;

import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the heap has room for work of ours. A class whose initializer runs out of memory
 * stays broken for the whole JVM, and almost any code may be the first to use some class of the
 * JDK's. So our threads start no work without asking here.
 *
 * <p>The JVM's own figures are trusted only while half of the heap is free: they count garbage as
 * used, and space that no allocation can reach as free. Otherwise the proof is a softly held
 * reserve, which the JVM gives up before it throws an {@link OutOfMemoryError}.
 */
public final class Headroom {
  private static final int PIECE_BYTES = 1024;
  private static final int PIECES = 1024;
  private static final long PLENTY_BYTES = 4L * PIECES * PIECE_BYTES;
  private static final long SHORTEST_REST_NANOS = 1_000_000_000L;
  private static final long LONGEST_REST_NANOS = 32 * SHORTEST_REST_NANOS;

  private static SoftReference<byte @Nullable [][]> reserve = new SoftReference<>(null);

  /** A failed attempt at a reserve costs full collections, so each doubles the rest after it. */
  private static long restNanos;

  private static long failedAtNanos;

  private Headroom() {}

  /** Whether a megabyte can be allocated now. Cheap, and never throws. */
  public static synchronized boolean exists() {
    Runtime runtime = Runtime.getRuntime();
    long used = runtime.totalMemory() - runtime.freeMemory();
    if (runtime.maxMemory() - used > Math.max(used, PLENTY_BYTES) || reserve.get() != null) {
      restNanos = 0;
      return true;
    }
    if (restNanos > 0 && System.nanoTime() - failedAtNanos < restNanos) {
      return false;
    }
    if (makeReserve()) {
      return true;
    }
    failedAtNanos = System.nanoTime();
    restNanos = restNanos == 0 ? SHORTEST_REST_NANOS : Math.min(2 * restNanos, LONGEST_REST_NANOS);
    return false;
  }

  /**
   * The pieces are held only softly meanwhile. Where they do not fit, the JVM drops them and throws
   * no error, which with {@code ExitOnOutOfMemoryError} would end the host.
   */
  private static boolean makeReserve() {
    try {
      reserve = new SoftReference<>(new byte[PIECES][]);
      for (int index = 0; index < PIECES; index++) {
        if (!keep(index, new byte[PIECE_BYTES])) {
          return false;
        }
      }
      return true;
    } catch (Throwable noRoomForOnePiece) {
      reserve.clear();
      return false;
    }
  }

  private static boolean keep(int index, byte[] piece) {
    byte[][] pieces = reserve.get();
    if (pieces != null) {
      pieces[index] = piece;
    }
    return pieces != null;
  }
}
