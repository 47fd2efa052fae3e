package dev.pooltune.it.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.NotificationListener;
import javax.management.ObjectName;

/**
 * An application that does with its pools what a test tells it to. It reads lines like {@code 7
 * submit mail 20}, and answers each with its number and the result or the exception.
 */
public final class ScriptedApplication {
  private static final Map<String, ScriptedPool> pools = new HashMap<>();

  private ScriptedApplication() {}

  public static void main(String[] arguments) throws Exception {
    // Like a fat jar's launcher, so that a worker with the JMX thread's loader stands out.
    Thread.currentThread().setContextClassLoader(new URLClassLoader(new URL[0]));
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = (line + " ").split(" ", 5);
      Object answer;
      try {
        answer = obey(words[1], words[2], words[3]);
      } catch (RuntimeException | Error e) {
        answer = e.getClass().getSimpleName();
      }
      System.out.println("<" + words[0] + ">" + answer);
    }
    pools.values().forEach(ScriptedPool::stop);
  }

  private static Object obey(String command, String key, String argument) throws Exception {
    switch (command) {
      case "new":
        pools.put(key, new ScriptedPool(key.replaceFirst("/.*", ""), argument));
        return pools.get(key).sizes();
      case "drop":
        return pools.remove(key) != null;
      case "collect":
        System.gc();
        return true;
      case "registered":
        return ManagementFactory.getPlatformMBeanServer().isRegistered(nameOf(key));
      case "listenAndThrow":
        listenAndThrow(key);
        return true;
      default:
        return pools.get(key).obey(command, argument);
    }
  }

  private static void listenAndThrow(String pool) throws JMException {
    NotificationListener listener =
        (notification, handback) -> {
          throw new AssertionError("from a listener");
        };
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    server.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, listener, null, null);
    server.addNotificationListener(nameOf(pool), listener, null, null);
  }

  private static ObjectName nameOf(String pool) throws JMException {
    return new ObjectName("pooltune:type=ThreadPool,name=" + pool);
  }
}
