package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.Task;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** A simulated pool under a load, with a monitor that ticks each simulated second. */
final class Scenario implements FindingListener {
  static final long FOR_EVER = Long.MAX_VALUE;

  final SimulatedPool pool;
  final PoolMonitor monitor;
  final ScriptedThread.Jvm jvm;
  private final Neighbourhood neighbourhood;
  private final List<Scenario> inThisJvm = new ArrayList<>(List.of(this));

  /** {@code +CODE} for each finding that began, {@code -CODE} for each that ended. */
  final List<String> events = new ArrayList<>();

  Finding leak;

  private final Random random = new Random(1);
  private Runnable eachMillisecond = () -> {};

  Scenario(int workers) {
    this(workers, false);
  }

  Scenario(int workers, boolean singleThreaded) {
    jvm = new ScriptedThread.Jvm();
    Random dice = new Random(2);
    Sampler sampler =
        new Sampler(jvm, () -> {}) {
          @Override
          protected double random() {
            return dice.nextDouble();
          }
        };
    neighbourhood = new Neighbourhood(sampler);
    pool = new SimulatedPool(jvm, workers);
    monitor = new PoolMonitor(neighbourhood, () -> "orders", pool, singleThreaded);
  }

  private Scenario(Scenario first, String name, int workers) {
    jvm = first.jvm;
    neighbourhood = first.neighbourhood;
    pool = new SimulatedPool(jvm, workers);
    pool.nowMillis = first.pool.nowMillis;
    monitor = new PoolMonitor(neighbourhood, () -> name, pool, false);
  }

  /** Another pool in the same JVM, for which time passes with this one's. */
  Scenario neighbour(String name, int workers) {
    Scenario other = new Scenario(this, name, workers);
    inThisJvm.add(other);
    return other;
  }

  Reading reading() {
    return new Reading(pool, pool.nowNanos());
  }

  /** Applies the suggested size once a second, as an operator would who trusts it blindly. */
  int followSuggestions(int seconds) {
    for (int second = 0; second < seconds; second++) {
      run(1);
      if (!monitor.healthy() && monitor.suggestedPoolSize() > 0) {
        pool.resize(monitor.suggestedPoolSize());
      }
    }
    return pool.settings().corePoolSize();
  }

  /** Lets time pass, and returns the tasks finished a second. */
  double throughput(int seconds) {
    long before = pool.completedTaskCount();
    run(seconds);
    return (double) (pool.completedTaskCount() - before) / seconds;
  }

  static Task sleep(long millis) {
    return task(millis, Doing.SLEEPING);
  }

  static Task task(long millis, Doing doing) {
    return new Task("shop.OrderTask", millis, doing);
  }

  /** From now on, tasks arrive at random moments at this mean rate, at most 1,000. */
  Scenario steady(double perSecond, Task task) {
    return steady(perSecond, () -> task);
  }

  Scenario steady(double perSecond, Supplier<Task> tasks) {
    eachMillisecond =
        () -> pool.submit(random.nextDouble() < perSecond / 1000 ? 1 : 0, tasks.get());
    return this;
  }

  /** From now on, so many tasks arrive at once in each period, as {@code tasks} makes them. */
  Scenario every(long periodMillis, int count, Supplier<Task> tasks) {
    long start = pool.nowMillis + 1;
    eachMillisecond =
        () -> pool.submit((pool.nowMillis - start) % periodMillis == 0 ? count : 0, tasks.get());
    return this;
  }

  /** From now on, so many tasks arrive at once in each period, 800 ms into it. */
  Scenario bursts(int size, int periodSeconds, Task task) {
    eachMillisecond =
        () -> pool.submit(pool.nowMillis % (periodSeconds * 1000L) == 800 ? size : 0, task);
    return this;
  }

  /** From now on, so many callers each submit a task as soon as their last has finished. */
  Scenario callers(int count, Task task) {
    eachMillisecond = () -> pool.submit(count - pool.activeCount() - pool.queueLength(), task);
    return this;
  }

  /** From now on, a new batch is submitted whenever the last has finished. */
  Scenario batches(int size, Task task) {
    eachMillisecond = () -> pool.submit(pool.activeCount() == 0 ? size : 0, task);
    return this;
  }

  Scenario quiet() {
    eachMillisecond = () -> {};
    return this;
  }

  /** Lets time pass, and returns the diagnosis. */
  String run(int seconds) {
    for (int second = 0; second < seconds; second++) {
      for (int millisecond = 0; millisecond < 1000; millisecond++) {
        for (Scenario each : inThisJvm) {
          each.pool.step();
          each.eachMillisecond.run();
        }
        if (neighbourhood.sampler.hasWork()) {
          neighbourhood.sampler.round(pool.nowNanos());
        }
      }
      inThisJvm.forEach(each -> each.monitor.tick(each.reading(), each.leak, each));
    }
    return monitor.diagnosis();
  }

  /** Lets time pass, and returns each second's diagnosis that was not OK. */
  List<String> troubles(int seconds) {
    List<String> troubles = new ArrayList<>();
    for (int second = 0; second < seconds; second++) {
      troubles.add(run(1));
    }
    troubles.removeIf("OK"::equals);
    return troubles;
  }

  @Override
  public void began(Finding finding) {
    events.add("+" + finding.code());
  }

  @Override
  public void ended(Finding finding) {
    events.add("-" + finding.code());
  }
}
