package dev.pooltune.core.sizing;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profiles;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.stats.Timings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;

/**
 * A simulated pool with a sizer. It counts its workers and has no object for each, so that an hour
 * of its time takes a fraction of a second.
 */
final class SizedPool implements Pool {
  /** How run times are spread around their mean. */
  enum Scatter {
    NONE,
    EXPONENTIAL,
    LONG_TAIL
  }

  private static final double LOOK_SECONDS = AutoSizer.LOOK_NANOS / 1e9;
  private static final int SAMPLES_PER_LOOK = 12;

  final Service service;
  final List<String> steps = new ArrayList<>();

  /** The size at each look. */
  final List<Integer> sizes = new ArrayList<>();

  double runSeconds;
  double perSecond;
  Scatter scatter = Scatter.NONE;
  boolean profiled;
  Wait.Kind waitsFor = Wait.Kind.NETWORK;

  /** Beyond it, callers run their tasks themselves. */
  int capacity = Settings.UNBOUNDED;

  /** What a task does. It is given what to call as it ends. */
  Consumer<Runnable> task;

  int size;

  private final Random random;
  private final SizeRange range;
  private final Queue<Runnable> queue = new ArrayDeque<>();
  private final Map<Wait.Kind, Double> samples = new EnumMap<>(Wait.Kind.class);
  private final Timings runTimes = new Timings();
  private final AutoSizer sizer;
  private int active;
  private long completed;
  private long rejected;

  SizedPool(Service service, Random random, int size, String range) {
    this.service = service;
    this.random = random;
    this.size = size;
    this.range = (SizeRange) Setting.AUTO_SIZE.parse(range);
    task = done -> service.call(draw(), done);
    sizer = new AutoSizer(new Reading(this, 0), service.shared);
    service.after(LOOK_SECONDS * random.nextDouble(), this::look);
  }

  /** From now on, tasks arrive at random moments at the rate {@link #perSecond}. */
  void arrivals() {
    submit(() -> {});
    service.after(random.nextExponential() / perSecond, this::arrivals);
  }

  /** From now on, so many callers each submit a task as soon as their last has ended. */
  void callers(int count) {
    for (int caller = 0; caller < count; caller++) {
      submit(() -> service.after(0, () -> callers(1)));
    }
  }

  void submit(Runnable then) {
    if (queue.size() < capacity) {
      queue.add(then);
      dispatch();
    } else {
      rejected++;
      task.accept(then);
    }
  }

  /** Lets time pass, and returns the tasks that the pool finished a second. */
  double run(double seconds) {
    long before = completed;
    service.run(seconds);
    return (completed - before) / seconds;
  }

  double meanSize(double lastSeconds) {
    int looks = (int) (lastSeconds / LOOK_SECONDS);
    return sizes.stream().skip(sizes.size() - looks).mapToInt(each -> each).average().orElseThrow();
  }

  private double draw() {
    return runSeconds
        * switch (scatter) {
          case NONE -> 0.95 + random.nextDouble() / 10;
          case EXPONENTIAL -> random.nextExponential();
          case LONG_TAIL -> Math.exp(1.2 * random.nextGaussian() - 0.72);
        };
  }

  private void dispatch() {
    while (active < size && !queue.isEmpty()) {
      Runnable then = queue.remove();
      double started = service.now;
      active++;
      task.accept(
          () -> {
            runTimes.record((long) ((service.now - started) * 1e9), 1, 0);
            active--;
            completed++;
            dispatch();
            then.run();
          });
    }
  }

  private void look() {
    samples.replaceAll((kind, count) -> count * 0.8);
    for (int sample = 0; profiled && sample < Math.min(active, SAMPLES_PER_LOOK); sample++) {
      boolean inLine = random.nextDouble() < service.shareInLine();
      samples.merge(inLine ? Wait.Kind.CONNECTION : waitsFor, 1.0, Double::sum);
    }
    SizeStep step =
        sizer.look(new Reading(this, (long) (service.now * 1e9)), Profiles.of(samples), range);
    if (step != null && step.size != size) {
      steps.add("%.1f s: %d -> %d: %s".formatted(service.now, size, step.size, step.reason));
      size = step.size;
      samples.clear();
      dispatch();
    }
    sizes.add(size);
    service.after(LOOK_SECONDS, this::look);
  }

  @Override
  public String toString() {
    return "%s tasks a second of %s s, scatter %s, %s places, crowding %s, profiled %s: %s"
        .formatted(
            (float) perSecond,
            (float) runSeconds,
            scatter,
            service.places,
            (float) service.crowding,
            profiled,
            steps);
  }

  @Override
  public String engine() {
    return "simulated";
  }

  @Override
  public String poolClass() {
    return engine();
  }

  @Override
  public String queueType() {
    return engine();
  }

  @Override
  public QueueKind queueKind() {
    return QueueKind.RESIZABLE;
  }

  @Override
  public RunState runState() {
    return RunState.RUNNING;
  }

  @Override
  public int poolSize() {
    return Math.max(size, active);
  }

  @Override
  public int activeCount() {
    return active;
  }

  @Override
  public int queueLength() {
    return queue.size();
  }

  @Override
  public long completedTaskCount() {
    return completed;
  }

  @Override
  public long rejectedTaskCount() {
    return rejected;
  }

  @Override
  public Timings runTimes() {
    return runTimes;
  }

  @Override
  public Settings settings() {
    return new Settings(size, size, 0, false, capacity, RejectionPolicy.CALLER_RUNS);
  }

  @Override
  public String whyFixed(Setting setting) {
    return null;
  }

  @Override
  public ThreadTraits submitter() {
    return ThreadTraits.of(Thread.currentThread());
  }
}
