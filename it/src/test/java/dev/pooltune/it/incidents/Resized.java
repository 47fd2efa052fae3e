package dev.pooltune.it.incidents;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The pool is given whatever size it suggests, again and again, by someone who reads nothing. */
@Retention(RetentionPolicy.RUNTIME)
@interface Resized {
  /**
   * The fewest threads that use a bottleneck fully: the pool must end near that size. With 0 there
   * is no bottleneck, and the backlog must go.
   */
  int bestSize() default 0;
}
