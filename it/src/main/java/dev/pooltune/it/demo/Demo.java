package dev.pooltune.it.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Runs an application with two overloaded pools and plays its operator, with the JMX calls that
 * JConsole makes. Arguments: the agent's jar, and for how many seconds to stay up afterwards.
 */
public final class Demo {
  private static final int LONGEST_WATCH_SECONDS = 120;
  private static final int SECONDS_PER_ROW = 3;
  private static final int SECONDS_TO_JUDGE_A_RESIZE = 12;

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final Pool mail = new Pool("Shop.mail");
  private final Pool payments = new Pool("Shop.payments");
  private int seconds;

  private Demo() throws JMException {}

  public static void main(String[] arguments) throws Exception {
    Demo demo = new Demo();
    try (Shop shop = new Shop()) {
      introduce(arguments[0]);
      shop.open();
      demo.playTheOperator();
      System.out.printf("%nThe shop stays up for %s more seconds.%n", arguments[1]);
      SECONDS.sleep(Long.parseLong(arguments[1]));
    }
  }

  private static void introduce(String agentJar) {
    String processAtHost = ManagementFactory.getRuntimeMXBean().getName();
    String pid = processAtHost.substring(0, processAtHost.indexOf('@'));
    System.out.printf(
        "A shop gets %d orders a second. Each needs a mail and a payment.%n",
        Shop.ORDERS_PER_SECOND);
    System.out.println("To look for yourself, from another terminal:");
    System.out.printf("  java -jar %s why %s%n", agentJar, pid);
    System.out.printf("  jconsole -pluginpath %s %s%n", agentJar, pid);
  }

  private void playTheOperator() throws Exception {
    watchUntil(() -> !mail.isHealthy() && !payments.isHealthy());
    System.out.printf("%nThe two pools look the same, but they are not.%n");
    mail.print("Diagnosis");
    payments.print("Diagnosis");

    int size = mail.number("SuggestedPoolSize");
    System.out.printf(
        "%nSetting CorePoolSize to %d over JMX, as advised for %s,%n", size, mail.name);
    System.out.printf("and against the advice for %s too.%n", payments.name);
    mail.resize(size);
    payments.resize(size);

    int judged = seconds + SECONDS_TO_JUDGE_A_RESIZE;
    watchUntil(() -> seconds >= judged && mail.number("QueueLength") == 0 && mail.isHealthy());
    mail.print("Diagnosis");
    payments.print("LastResize");
  }

  private void watchUntil(Callable<Boolean> condition) throws Exception {
    System.out.printf("%n      %25s%25s%n", mail.name, payments.name);
    String titles = "  threads  tasks/s queued";
    System.out.println("  time" + titles + titles);
    int limit = seconds + LONGEST_WATCH_SECONDS;
    do {
      SECONDS.sleep(SECONDS_PER_ROW);
      seconds += SECONDS_PER_ROW;
      System.out.printf("%4d s%s%s%n", seconds, mail.nextRow(), payments.nextRow());
    } while (!condition.call() && seconds < limit);
  }

  private final class Pool {
    final String name;
    private final ObjectName bean;
    private int completed;

    Pool(String name) throws JMException {
      this.name = name;
      bean = new ObjectName("pooltune:type=ThreadPool,name=" + name);
    }

    String nextRow() throws JMException {
      int before = completed;
      completed = number("CompletedTaskCount");
      long rate = Math.round((double) (completed - before) / SECONDS_PER_ROW);
      return String.format("%9d%9d%7d", number("PoolSize"), rate, number("QueueLength"));
    }

    /** Breaks the value's lines at spaces, to fit 80 columns. */
    void print(String attribute) throws JMException {
      String value = (String) server.getAttribute(bean, attribute);
      System.out.printf("%n%s of %s:%n", attribute, name);
      System.out.print(value.replaceAll("(.{1,78})(\\s+|$)", "  $1\n"));
    }

    void resize(int size) throws JMException {
      server.setAttribute(bean, new Attribute("CorePoolSize", size));
    }

    boolean isHealthy() throws JMException {
      return (Boolean) server.getAttribute(bean, "Healthy");
    }

    int number(String attribute) throws JMException {
      return ((Number) server.getAttribute(bean, attribute)).intValue();
    }
  }
}
