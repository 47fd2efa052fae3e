package dev.pooltune.it.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Runs an overloaded application and plays its operator, with the JMX calls that JConsole makes.
 * Arguments: the agent's jar, and for how many seconds to stay up afterwards.
 */
public final class Demo {
  private static final String POOL = "MailService.start";
  private static final int LONGEST_WATCH_SECONDS = 120;
  private static final int SECONDS_PER_ROW = 2;

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final ObjectName pool = new ObjectName("pooltune:type=ThreadPool,name=" + POOL);
  private int seconds;

  private Demo() throws JMException {}

  public static void main(String[] arguments) throws Exception {
    Demo demo = new Demo();
    try (MailService service = new MailService()) {
      introduce(arguments[0]);
      service.acceptMail();
      demo.findAndFixTheBacklog();
      System.out.printf("%nThe service stays up for %s more seconds.%n", arguments[1]);
      SECONDS.sleep(Long.parseLong(arguments[1]));
    }
  }

  private static void introduce(String agentJar) {
    String processAtHost = ManagementFactory.getRuntimeMXBean().getName();
    String pid = processAtHost.substring(0, processAtHost.indexOf('@'));
    System.out.printf(
        "A service gets %d mails a second. Each takes %d ms, and its pool has %d threads.%n",
        MailService.MAILS_PER_SECOND, MailService.MILLIS_PER_MAIL, MailService.THREADS);
    System.out.println("To watch or tune it yourself, from another terminal:");
    System.out.printf("  jconsole -pluginpath %s %s%n", agentJar, pid);
    System.out.printf("  java -jar %s top %s%n", agentJar, pid);
  }

  private void findAndFixTheBacklog() throws Exception {
    System.out.printf("%n  time  threads  queued  oldest waits%n");
    watchUntil(() -> !isHealthy());
    printDiagnosis();

    int suggestion = number("SuggestedPoolSize");
    System.out.printf("Setting CorePoolSize to %d over JMX, with no restart.%n%n", suggestion);
    server.setAttribute(pool, new Attribute("CorePoolSize", suggestion));

    watchUntil(() -> number("QueueLength") == 0 && isHealthy());
    printDiagnosis();
  }

  private void watchUntil(Callable<Boolean> condition) throws Exception {
    int limit = seconds + LONGEST_WATCH_SECONDS;
    do {
      SECONDS.sleep(SECONDS_PER_ROW);
      seconds += SECONDS_PER_ROW;
      System.out.printf(
          "%4d s  %7d  %6d  %9d ms%n",
          seconds, number("PoolSize"), number("QueueLength"), number("OldestQueuedMillis"));
    } while (!condition.call() && seconds < limit);
  }

  private void printDiagnosis() throws JMException {
    System.out.printf("%nDiagnosis of %s: %s%n", POOL, server.getAttribute(pool, "Diagnosis"));
  }

  private boolean isHealthy() throws JMException {
    return (Boolean) server.getAttribute(pool, "Healthy");
  }

  private int number(String attribute) throws JMException {
    return ((Number) server.getAttribute(pool, attribute)).intValue();
  }
}
