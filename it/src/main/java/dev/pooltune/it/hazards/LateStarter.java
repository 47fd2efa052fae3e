package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.stream.Collectors.toList;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerFactory;

/**
 * A host that chooses its log manager and its MBean server inside {@code main}, as WildFly does,
 * after it has already used a pool. It ends by returning, with an idle daemon pool still alive.
 */
public final class LateStarter {
  public static final String IN_MAIN = "main has begun";

  private LateStarter() {}

  public static void main(String[] arguments) throws Exception {
    say(IN_MAIN);
    Set<Thread> threadsOfTheJvm = Thread.getAllStackTraces().keySet();
    ExecutorService pool = Executors.newFixedThreadPool(1, LateStarter::daemon);
    Check.that(Check.runsOnEngine(pool), "our engine runs the task");
    Check.equal("Thread-0", new Thread(() -> {}).getName());
    Check.equal("pool-1-thread-1", Executors.defaultThreadFactory().newThread(() -> {}).getName());
    Check.equal(Collections.emptyList(), MBeanServerFactory.findMBeanServer(null));

    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.setProperty("javax.management.builder.initial", OwnBuilder.class.getName());
    Check.equal(OwnLogManager.class, LogManager.getLogManager().getClass());
    Check.equal("own", Beans.server().getDefaultDomain());
    Check.equal(1, Beans.pools().size());

    List<Thread> ours =
        Thread.getAllStackTraces().keySet().stream()
            .filter(
                thread ->
                    thread.getName().contains("pooltune") || !threadsOfTheJvm.contains(thread))
            .filter(thread -> !thread.getName().equals("application"))
            .collect(toList());
    Check.that(ours.size() <= 2, "the agent has a clock and a runner at most, not " + ours);
    for (Thread thread : ours) {
      Check.that(thread.isDaemon(), thread + " is a daemon");
      Check.equal(null, thread.getContextClassLoader());
    }
  }

  private static Thread daemon(Runnable worker) {
    Thread thread = new Thread(worker, "application");
    thread.setDaemon(true);
    return thread;
  }

  /** Loaded by name. */
  public static final class OwnLogManager extends LogManager {}

  /** Loaded by name. */
  public static final class OwnBuilder extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(
        String domain, MBeanServer outer, MBeanServerDelegate delegate) {
      return super.newMBeanServer("own", outer, delegate);
    }
  }
}
