package dev.pooltune.it.incidents;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The scenario must get this finding in time, and the advice must do no harm. */
@Retention(RetentionPolicy.RUNTIME)
@interface Incident {
  String code();

  /** What the finding must mention, in any letter case. */
  String[] cause();

  /** Whether more threads would get more done. */
  Threads threads() default Threads.BESIDE_THE_POINT;

  int withinSeconds() default 15;

  /** The pool's name, where a framework chooses it. */
  String pool() default "";

  /** The end of the name of the scenario's other pool, if its first one must blame that. */
  String waitsOn() default "";

  enum Threads {
    /** More must be advised, and must raise the throughput. */
    HELP,
    /** The diagnosis must say so, and suggest no more. */
    CANNOT_HELP,
    /** Whatever size is advised must not lower the throughput. */
    BESIDE_THE_POINT
  }
}
