package dev.pooltune.it.hazards;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.management.ObjectName;

/** An agent that makes a pool before ours starts, and the host that goes on to use it. */
public final class EarlyAgent {
  private static ExecutorService pool;

  private EarlyAgent() {}

  public static void premain(String options) throws Exception {
    pool = Executors.newFixedThreadPool(1, RunningHost.threadsNamed("early"));
    Check.result(pool.submit(() -> {}));
  }

  public static void main(String[] arguments) throws Exception {
    Beans.Managed<ExecutorService> later = new Beans.Managed<>(Executors::newCachedThreadPool);
    Check.that(Check.runsOnEngine(later.pool), "a later pool runs on our engine");
    Check.terminates(later.pool);

    ObjectName early = new ObjectName("pooltune:type=ThreadPool,name=early");
    Check.equal("jdk", Beans.get(early, "Engine"));
    Check.that(!Check.runsOnEngine(pool), "the early pool stays on the JDK's code");
    Check.terminates(pool);
  }
}
