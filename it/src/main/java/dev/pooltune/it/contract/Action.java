package dev.pooltune.it.contract;

import java.util.concurrent.Callable;

/** Code that returns nothing and may throw anything. */
public interface Action {
  void run() throws Exception;

  /** The same code, with {@code "done"} as its result. */
  default Callable<String> asCall() {
    return () -> {
      run();
      return "done";
    };
  }

  /** Throws a checked exception where none is declared, as Kotlin and Lombok code does. */
  @SuppressWarnings("unchecked")
  static <T extends Throwable> void throwUnchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
