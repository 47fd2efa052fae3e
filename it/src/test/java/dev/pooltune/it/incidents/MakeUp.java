package dev.pooltune.it.incidents;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The true shares of the workers' time, which a profile must find within ten points. */
@Retention(RetentionPolicy.RUNTIME)
@interface MakeUp {
  /** By the wait's kind. */
  Share[] waits();

  /** By the task's name. */
  Share[] tasks();

  @interface Share {
    String of();

    int percent();
  }
}
