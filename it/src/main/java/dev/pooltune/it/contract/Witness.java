package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.concurrent.TimeUnit.HOURS;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Says which engine the other scenarios of a run had. It is the one part that differs by design.
 */
public final class Witness {
  public void engine() throws Exception {
    // From here on pools get their MBeans, as they do in a JVM that an operator watches.
    Check.that(Beans.server() != null, "there is an MBean server");
    ThreadPoolExecutor pool = PoolClass.PLAIN.create(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
    say(Check.runsOnEngine(pool) ? "pooltune" : "jdk");
    Check.terminates(pool);
  }
}
