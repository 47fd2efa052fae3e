package dev.pooltune.it.incidents;

import static java.util.concurrent.Executors.newCachedThreadPool;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays the whole catalogue at once, since nearly all of it only waits. The system property {@code
 * scenarios} narrows it to the classes or scenarios whose names contain a match of that pattern.
 */
@Tag("slow")
class CatalogueIT {
  private static final Pattern WANTED = Pattern.compile(System.getProperty("scenarios", ""));
  private static final int SECONDS_BETWEEN_JVMS = 3;
  private static final ExecutorService OPERATORS = newCachedThreadPool();

  /** Each JVM's checks, by their names. */
  private static final Map<HostJvm, Map<String, Callable<String>>> HOSTS = new LinkedHashMap<>();

  @TempDir private static Path folder;

  private interface Check {
    String run(HostJvm host, String scenario) throws Exception;
  }

  @AfterAll
  static void stopEverything() {
    OPERATORS.shutdownNow();
    HOSTS.keySet().forEach(HostJvm::close);
  }

  @TestFactory
  List<DynamicTest> catalogue() throws Exception {
    start(Resizing.class);
    start(SpringBoot.class);
    start(ConnectionPools.class);
    start(Bottlenecks.class);
    start(Overloads.class);
    start(Hangs.class);
    start(Timers.class);
    start(Oddities.class);
    start(LookAlikes.class);
    start(QuietPools.class)
        .ifPresent(host -> HOSTS.get(host).put("noStackIsRead", () -> Checks.noStackIsRead(host)));
    start(KnownLoads.class);
    startAlone("hundredStuckPools", Checks::keepsToTheStackBudget);
    startAlone("fiveHundredStuckPools", Checks::keepsToTheStackBudget);
    startAlone("paused", Checks::wakesHealthy);
    // Last, when the other incidents have been found.
    start(BusyCpus.class, "-XX:ActiveProcessorCount=1");
    for (HostJvm host : HOSTS.keySet()) {
      host.connect();
    }
    List<DynamicTest> tests = new ArrayList<>();
    for (HostJvm host : HOSTS.keySet()) {
      tests.addAll(play(host));
      // All of them loading their classes at once would starve the machine.
      SECONDS.sleep(SECONDS_BETWEEN_JVMS);
    }
    return tests;
  }

  /** Starts a JVM for the wanted scenarios of a class, if there are any. */
  private static Optional<HostJvm> start(Class<?> scenarios, String... flags) throws IOException {
    List<Method> wanted =
        Stream.of(scenarios.getDeclaredMethods())
            .filter(method -> method.getAnnotations().length > 0)
            .filter(method -> isWanted(scenarios, method.getName()))
            .sorted(Comparator.comparing(Method::getName))
            .toList();
    if (wanted.isEmpty()) {
      return Optional.empty();
    }
    HostJvm host =
        new HostJvm(folder, scenarios, wanted.stream().map(Method::getName).toList(), flags);
    Map<String, Callable<String>> checks = new LinkedHashMap<>();
    wanted.forEach(scenario -> checks.put(scenario.getName(), () -> check(host, scenario)));
    HOSTS.put(host, checks);
    return Optional.of(host);
  }

  private static void startAlone(String scenario, Check check) throws IOException {
    if (isWanted(HardTimes.class, scenario)) {
      HostJvm host = new HostJvm(folder, HardTimes.class, List.of(scenario));
      HOSTS.put(host, Map.of(scenario, () -> check.run(host, scenario)));
    }
  }

  private static boolean isWanted(Class<?> scenarios, String name) {
    return WANTED.matcher(scenarios.getSimpleName() + "." + name).find();
  }

  private static String check(HostJvm host, Method scenario) throws Exception {
    String name = scenario.getName();
    if (scenario.isAnnotationPresent(Incident.class)) {
      return new IncidentCheck(host, name, scenario.getAnnotation(Incident.class)).run();
    } else if (scenario.isAnnotationPresent(Resized.class)) {
      return Checks.followsSuggestions(host, name, scenario.getAnnotation(Resized.class));
    } else if (scenario.isAnnotationPresent(MakeUp.class)) {
      return Checks.hasItsMakeUp(host, name, scenario.getAnnotation(MakeUp.class));
    }
    return Checks.staysHealthy(host, name);
  }

  /** Begins a JVM's scenarios and their checks. The last check to end stops the JVM. */
  private static List<DynamicTest> play(HostJvm host) throws IOException {
    host.begin();
    AtomicInteger running = new AtomicInteger(HOSTS.get(host).size());
    List<DynamicTest> tests = new ArrayList<>();
    HOSTS
        .get(host)
        .forEach(
            (name, check) -> {
              Future<String> result =
                  OPERATORS.submit(
                      () -> {
                        try {
                          return check.call();
                        } finally {
                          if (running.decrementAndGet() == 0) {
                            host.close();
                          }
                        }
                      });
              tests.add(DynamicTest.dynamicTest(name, () -> report(name, result)));
            });
    return tests;
  }

  private static void report(String name, Future<String> result) throws InterruptedException {
    try {
      System.out.println(name + ": " + result.get());
    } catch (ExecutionException e) {
      // Maven's report numbers dynamic tests, and does not name them.
      throw new AssertionError(name + ": " + e.getCause(), e.getCause());
    }
  }
}
