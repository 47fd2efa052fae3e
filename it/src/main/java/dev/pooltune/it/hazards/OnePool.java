package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.Scenarios;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The smallest host. It prints which engine ran its task and, if asked with {@code beans}, the
 * engines that the pool MBeans name. Otherwise it needs no module but {@code java.base}.
 */
public final class OnePool {
  private OnePool() {}

  public static void main(String[] arguments) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    try {
      Check.result(pool.submit(() -> {}));
      say(Check.runsOnEngine(pool) ? "pooltune" : "jdk");
      if (arguments.length > 0) {
        say(Beans.engines());
      }
    } finally {
      Check.terminates(pool);
    }
    // The test may have patched the JDK's empty hooks to set these.
    for (String hook : Arrays.asList("beforeExecute", "afterExecute")) {
      Optional.ofNullable(System.getProperty(hook)).ifPresent(Scenarios::say);
    }
  }
}
