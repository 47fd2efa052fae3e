package dev.pooltune.it.contract;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Runs suites of scenarios and prints a transcript: a heading for each scenario, then what it said.
 * A suite is a class, named on the command line, whose public methods are its scenarios.
 */
public final class Scenarios {
  public static final String HEADING = "== ";
  public static final String FAILED = "FAILED ";

  private Scenarios() {}

  /** A suite whose scenarios are computed instead of being written as methods. */
  public interface Generated {
    Map<String, Action> scenarios();
  }

  public static void main(String[] suites) throws Exception {
    for (String name : suites) {
      Object suite = Class.forName(name).getConstructor().newInstance();
      Map<String, Action> scenarios =
          suite instanceof Generated ? ((Generated) suite).scenarios() : methodsOf(suite);
      for (Map.Entry<String, Action> scenario : scenarios.entrySet()) {
        say(HEADING + suite.getClass().getSimpleName() + "." + scenario.getKey());
        run(scenario.getValue());
      }
    }
    // A scenario that failed may have left workers behind.
    System.exit(0);
  }

  public static void say(Object line) {
    System.out.println(line);
  }

  /** Says what a call returned or threw. */
  public static void show(String label, Callable<?> call) {
    say(label + " -> " + outcome(call));
  }

  public static void showVoid(String label, Action action) {
    show(label, action.asCall());
  }

  public static String outcome(Callable<?> call) {
    try {
      return String.valueOf(call.call());
    } catch (Throwable thrown) {
      return "threw " + describe(thrown);
    }
  }

  static String describe(Throwable thrown) {
    return thrown.getCause() == null
        ? thrown.toString()
        : thrown + " caused by " + describe(thrown.getCause());
  }

  private static Map<String, Action> methodsOf(Object suite) {
    Map<String, Action> scenarios = new TreeMap<>();
    for (Method method : suite.getClass().getMethods()) {
      if (method.getDeclaringClass() == suite.getClass()) {
        scenarios.put(method.getName(), () -> method.invoke(suite));
      }
    }
    return scenarios;
  }

  /** Gives the scenario a thread of its own, so that one that hangs does not hide the rest. */
  private static void run(Action scenario) throws InterruptedException {
    FutureTask<String> result = new FutureTask<>(scenario.asCall());
    Thread caller = new Thread(result, "caller");
    caller.start();
    try {
      result.get(3, MINUTES);
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      System.out.print(FAILED);
      (cause instanceof InvocationTargetException ? cause.getCause() : cause)
          .printStackTrace(System.out);
    } catch (TimeoutException e) {
      say(FAILED + "by hanging at " + Arrays.toString(caller.getStackTrace()));
    }
  }
}
