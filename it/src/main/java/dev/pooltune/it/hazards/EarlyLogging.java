package dev.pooltune.it.hazards;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/**
 * The pool that replays what was logged before the JDK's logging was ready. No public call reliably
 * makes it, so this needs {@link #OPEN_LOGGER}.
 */
public final class EarlyLogging {
  static final String OPEN_LOGGER = "--add-opens=java.base/jdk.internal.logger=ALL-UNNAMED";

  public void theBootstrapLoggersPoolStaysTheJdks() throws Exception {
    Check.that(Check.runsOnEngine(Executors.newFixedThreadPool(1)), "the agent is at work");
    Method submit =
        Class.forName("jdk.internal.logger.BootstrapLogger$BootstrapExecutors")
            .getDeclaredMethod("submit", Runnable.class);
    submit.setAccessible(true);
    FutureTask<StackTraceElement[]> stack = new FutureTask<>(() -> new Throwable().getStackTrace());

    Check.equal(Collections.emptySet(), Beans.addedBy(() -> submit.invoke(null, stack)));

    Check.that(!Check.hasEngineFrame(Check.result(stack)), "the JDK's code runs its tasks");
  }
}
