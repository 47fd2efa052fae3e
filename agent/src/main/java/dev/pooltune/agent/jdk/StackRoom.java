package dev.pooltune.agent.jdk;

/**
 * Tells whether the calling thread has the stack that our work needs. A class whose initializer
 * overflows the stack stays broken for the whole JVM, whether it is ours or the JDK's, so work that
 * may be the first to use a class is better not begun.
 */
final class StackRoom {
  /** Some 40 KB when compiled, and 80 KB when interpreted, as the first pool's own work is. */
  private static final int FRAMES = 400;

  private StackRoom() {}

  /** Takes a few microseconds. */
  static boolean exists() {
    try {
      return descend(FRAMES, 1, 2, 3, 4, 5, 6, 7, 8) != Long.MIN_VALUE;
    } catch (StackOverflowError tooLittle) {
      return false;
    }
  }

  /** The values are needed after the call, so that even a compiled frame has to hold them. */
  private static long descend(
      int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
    if (frames == 0) {
      return 0;
    }
    long below = descend(frames - 1, b, c, d, e, f, g, h, a);
    return ((((((((below ^ a) + b) ^ c) + d) ^ e) + f) ^ g) + h);
  }
}
