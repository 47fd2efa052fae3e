package dev.pooltune.core.queue;

/**
 * The base of classes that hold the rare steps of a task's path. Nothing is ever thrown.
 *
 * <p>Up to JDK 17, the optimizing compiler inlines any call that it has seen a hundred times, and
 * every step is common while a pool warms up. The path then grows too big to be inlined itself,
 * which costs each task about five nanoseconds. The compiler leaves an exception's methods alone.
 *
 * <p>JDK 25 still inlines one that is called straight from the method that it is compiling. So the
 * largest steps take two calls, of which the second is named {@code ...OutOfLine}.
 *
 * <p>Each is loaded with its outer class, since loading can fail on a full heap or stack.
 */
@SuppressWarnings({"serial", "ExtendsThrowable"})
public abstract class OutOfLine extends Throwable {
  protected OutOfLine() {}
}
