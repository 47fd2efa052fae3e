package dev.pooltune.it.bench.fork;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import javax.management.JMException;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Utils;

/**
 * A measured JVM. For each line of {@code key=value} words on standard input it takes one
 * measurement and prints it. JMH runs inside it, so that contenders can take turns case by case and
 * stay warm.
 */
public final class Fork {
  /** The system property that starts a client reading every attribute ten times a second. */
  public static final String READER = "bench.reader";

  /** The system property that starts a client which keeps every pool sampled. */
  public static final String PROFILER = "bench.profiler";

  /** The system property that says that the JDK's pools are meant to keep the JDK's engine. */
  public static final String OBSERVING = "bench.observing";

  private static final boolean UNDER_AGENT =
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .anyMatch(flag -> flag.startsWith("-javaagent:"));

  private Fork() {}

  public static void main(String[] arguments) throws Exception {
    // Pools that a failed measurement leaves behind must not keep this JVM alive.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          System.err.println(Utils.throwableToString(failure));
          System.exit(1);
        });
    checkEngineAndQueue();
    if (Boolean.getBoolean(READER)) {
      repeat(100, PoolBeans::readEveryAttribute);
    }
    if (Boolean.getBoolean(PROFILER)) {
      repeat(500, PoolBeans::readEveryProfile);
    }
    System.out.println("ready");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Map<String, String> request = new HashMap<>();
      for (String word : line.split(" ", -1)) {
        String[] pair = word.split("=", 2);
        request.put(pair[0], pair[1]);
      }
      System.out.println("answer " + request.get("id") + ": " + measure(request));
    }
    System.exit(0);
  }

  private static double measure(Map<String, String> request) throws Exception {
    return switch (request.get("measure")) {
      case "unusedBytes" -> Footprints.bytesPerUnusedPool();
      case "busyBytes" ->
          // Without the agent there are no statistics that could grow.
          Footprints.bytesPerBusyPool(UNDER_AGENT ? number(request, "seconds") : 1);
      case "virtualBytes" -> VirtualBenchmark.bytesPerLiveThread();
      case "idleCpu" -> Footprints.idleCpuMillisPerSecond(number(request, "seconds"));
      case "keepPools" -> Footprints.newPools(number(request, "pools")).size();
      case "batch" -> secondary(runJmh(request), "tasks") / 1e6;
      case "paced" -> {
        RunResult result = runJmh(request);
        yield secondary(result, "cpuNanos") / secondary(result, "tasks") / 1e3;
      }
      case "relay" -> 1e9 / runJmh(request).getPrimaryResult().getScore();
      case "shortLivedPool" -> 1e6 / runJmh(request).getPrimaryResult().getScore();
      default -> runJmh(request).getPrimaryResult().getScore() / 1e6;
    };
  }

  private static RunResult runJmh(Map<String, String> request) throws RunnerException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include("Benchmark\\." + request.get("measure") + "$")
            .forks(0)
            .threads(Integer.parseInt(request.getOrDefault("submitters", "1")))
            .warmupIterations(1)
            .warmupTime(TimeValue.milliseconds(number(request, "warmUpMillis")))
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(number(request, "millis")))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    request.forEach((name, value) -> options.param(name, value));
    return new Runner(options.build()).runSingle();
  }

  private static double secondary(RunResult result, String counter) {
    return result.getSecondaryResults().get(counter).getScore();
  }

  private static int number(Map<String, String> request, String name) {
    return Integer.parseInt(request.get(name));
  }

  /** Fails if the agent is present but has left pools without MBeans. */
  static void checkManaged(int pools) throws JMException {
    int beans = PoolBeans.names().size();
    if (UNDER_AGENT && beans < pools) {
      throw new IllegalStateException(pools + " pools have only " + beans + " MBeans");
    }
  }

  /** An agent that had fallen back to the JDK's code would pass every parity row. */
  private static void checkEngineAndQueue() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    Thread worker = pool.submit(Thread::currentThread).get();
    Object blocker = null;
    while (blocker == null) {
      Thread.sleep(1);
      blocker = LockSupport.getBlocker(worker);
    }
    if (blocker.getClass().getName().contains("pooltune")
        != (UNDER_AGENT && !Boolean.getBoolean(OBSERVING))) {
      throw new IllegalStateException("An idle worker waits on the wrong queue: " + blocker);
    }
    checkManaged(1);
    pool.shutdown();
    pool.awaitTermination(1, MINUTES);
  }

  private interface Client {
    void read() throws JMException;
  }

  private static void repeat(long pauseMillis, Client client) {
    Runnable loop =
        () -> {
          try {
            while (true) {
              client.read();
              Thread.sleep(pauseMillis);
            }
          } catch (JMException | InterruptedException e) {
            throw new IllegalStateException(e);
          }
        };
    new Thread(loop).start();
  }
}
