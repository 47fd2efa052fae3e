package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.List;
import javax.management.InstanceNotFoundException;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerNotification;
import javax.management.Notification;
import javax.management.ObjectName;

/**
 * Plays scenarios side by side. Arguments: their class, then their names. It begins at the first
 * line on standard input, and prints each scenario's onset and each finding with its time.
 */
public final class ScenarioHost {
  /** The loads never end by themselves, so this ends them if the test does not. */
  private static final int LONGEST_LIFE_MINUTES = 5;

  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  private ScenarioHost() {}

  public static void main(String[] arguments) throws Exception {
    new Thread(ScenarioHost::haltInTheEnd).start();
    // From inside, since a remote listener could come too late for a new pool's first finding.
    SERVER.addNotificationListener(
        MBeanServerDelegate.DELEGATE_NAME, (event, unused) -> listenToNewPool(event), null, null);
    Class<?> scenarios = Class.forName(arguments[0]);
    System.out.println("ready");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    if (input.readLine() != null) {
      for (String name : List.of(arguments).subList(1, arguments.length)) {
        Method scenario = scenarios.getDeclaredMethod(name, Stage.class);
        new Thread(() -> play(scenario)).start();
      }
      input.readLine();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void play(Method scenario) {
    try {
      scenario.invoke(null, new Stage(scenario.getName()));
      print("onset", System.currentTimeMillis(), scenario.getName(), "");
    } catch (ReflectiveOperationException e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void listenToNewPool(Notification event) {
    ObjectName bean = ((MBeanServerNotification) event).getMBeanName();
    if (event.getType().equals(MBeanServerNotification.REGISTRATION_NOTIFICATION)
        && bean.getDomain().equals("pooltune")
        && "ThreadPool".equals(bean.getKeyProperty("type"))) {
      String pool = bean.getKeyProperty("name");
      try {
        SERVER.addNotificationListener(
            bean,
            (began, unused) -> print("finding", began.getTimeStamp(), pool, began.getMessage()),
            candidate -> candidate.getType().equals("pooltune.finding.began"),
            null);
      } catch (InstanceNotFoundException ignored) {
        // The pool has ended already.
      }
    }
  }

  private static void print(String kind, long millis, String subject, String text) {
    System.out.println(kind + "|" + millis + "|" + subject + "|" + text);
  }

  private static void haltInTheEnd() {
    sleepUninterruptibly(LONGEST_LIFE_MINUTES, MINUTES);
    Runtime.getRuntime().halt(1);
  }
}
