package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.DeadTask;
import dev.pooltune.core.stats.Timings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** A pool of pretend workers on a pretend clock, which advances a millisecond a step. */
final class SimulatedPool implements Pool {
  /** How much of itself the pool shows. */
  enum View {
    ENGINE,
    COUNTS,
    GAUGES
  }

  record Task(String name, long millis, Doing doing) {}

  /** A task in the pool. It repeats at a fixed rate if it has a period. */
  private record Run(Task task, long dueAt, long period) {}

  private static final class Worker {
    final ScriptedThread thread;
    Task task;
    Run run;
    long startedAt;
    long completed;

    Worker(int number) {
      thread = new ScriptedThread("worker-" + number);
    }
  }

  final List<DeadTask> deadTasks = new ArrayList<>();
  View view = View.ENGINE;
  QueueKind queueKind = QueueKind.RESIZABLE;
  RunState runState = RunState.RUNNING;
  String whyFixed;
  boolean startsWorkersOnDemand;
  long nowMillis;

  private final List<Worker> workers = new ArrayList<>();
  private final Queue<Run> queue = new ArrayDeque<>();
  private final Queue<Run> repeating = new PriorityQueue<>(Comparator.comparingLong(Run::dueAt));
  private final Timings queueWaits = new Timings();
  private final Timings runTimes = new Timings();
  private Settings settings;
  private long completed;
  private long rejected;

  SimulatedPool(int size) {
    settings = new Settings(size, size, 0, false, Settings.UNBOUNDED, RejectionPolicy.ABORT);
    resize(size);
  }

  void resize(int size) {
    set(Setting.CORE_POOL_SIZE, size);
    set(Setting.MAXIMUM_POOL_SIZE, Math.max(size, settings.maximumPoolSize()));
    while (workers.size() < size) {
      workers.add(new Worker(workers.size() + 1));
    }
  }

  void set(Setting setting, Object value) {
    store(settings.with(setting, value));
  }

  void submit(int count, Task task) {
    for (int index = 0; index < count; index++) {
      if (runState != RunState.RUNNING || queue.size() >= settings.queueCapacity()) {
        rejected++;
      } else {
        queue.add(new Run(task, nowMillis, 0));
        if (workers.size() < settings.corePoolSize() && startsWorkersOnDemand) {
          workers.add(new Worker(workers.size() + 1));
          start(workers.get(workers.size() - 1), queue.remove());
        }
        dispatch();
      }
    }
  }

  void scheduleAtFixedRate(int count, Task task, long periodMillis) {
    queueKind = QueueKind.DELAYED;
    for (int index = 0; index < count; index++) {
      repeating.add(new Run(task, nowMillis, periodMillis));
    }
  }

  /** The application cancels every task, and the workers time out. */
  void fallIdle() {
    repeating.clear();
    queue.clear();
    workers.clear();
  }

  void step() {
    nowMillis++;
    for (Worker worker : workers) {
      if (worker.task != null && nowMillis - worker.startedAt >= worker.task.millis()) {
        finish(worker);
      }
    }
    dispatch();
  }

  /** Ends the running tasks, as when what they waited for comes. */
  void release() {
    workers.stream().filter(worker -> worker.task != null).forEach(this::finish);
  }

  long nowNanos() {
    return nowMillis * 1_000_000;
  }

  private void finish(Worker worker) {
    runTimes.record((nowMillis - worker.startedAt) * 1_000_000, 1, nowNanos());
    Run run = worker.run;
    if (run.period() > 0) {
      repeating.add(new Run(run.task(), run.dueAt() + run.period(), run.period()));
    }
    worker.task = null;
    worker.completed++;
    completed++;
  }

  private void dispatch() {
    while (!repeating.isEmpty() && repeating.peek().dueAt() <= nowMillis) {
      queue.add(repeating.remove());
    }
    for (Worker worker : workers) {
      if (worker.task == null && !queue.isEmpty()) {
        start(worker, queue.remove());
      }
    }
  }

  private void start(Worker worker, Run run) {
    queueWaits.record((nowMillis - run.dueAt()) * 1_000_000, 1, nowNanos());
    worker.run = run;
    worker.task = run.task();
    worker.thread.doing = worker.task.doing();
    worker.startedAt = nowMillis;
  }

  @Override
  public String engine() {
    return "simulated";
  }

  @Override
  public String poolClass() {
    return getClass().getName();
  }

  @Override
  public String queueType() {
    return queue.getClass().getName();
  }

  @Override
  public QueueKind queueKind() {
    return queueKind;
  }

  @Override
  public RunState runState() {
    return runState;
  }

  @Override
  public int poolSize() {
    return workers.size();
  }

  @Override
  public int activeCount() {
    return (int) workers.stream().filter(worker -> worker.task != null).count();
  }

  @Override
  public int queueLength() {
    return queue.size();
  }

  @Override
  public long completedTaskCount() {
    return view == View.GAUGES ? UNKNOWN : completed;
  }

  @Override
  public long rejectedTaskCount() {
    return view == View.GAUGES ? UNKNOWN : rejected;
  }

  @Override
  public Timings queueWaits() {
    return view == View.ENGINE ? queueWaits : null;
  }

  @Override
  public Timings runTimes() {
    return view == View.ENGINE ? runTimes : null;
  }

  /** No start is timed, which is the harder case for the monitor. */
  @Override
  public List<WorkerSnapshot> workers() {
    return view != View.ENGINE
        ? null
        : workers.stream()
            .map(
                worker ->
                    new WorkerSnapshot(
                        worker.thread,
                        worker.task != null,
                        worker.completed,
                        worker.task == null
                            ? null
                            : new dev.pooltune.core.stats.TaskInfo(worker.task.name(), 0, 0),
                        Double.NaN))
            .toList();
  }

  @Override
  public List<String> queuedTaskClasses(int limit) {
    return view == View.ENGINE
        ? queue.stream().limit(limit).map(run -> run.task().name()).toList()
        : null;
  }

  @Override
  public List<DeadTask> deadTasks() {
    return deadTasks;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String whyFixed(Setting setting) {
    return whyFixed;
  }

  private void store(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void react(Settings before) {
    resize(settings.corePoolSize());
  }

  @Override
  public ThreadTraits submitter() {
    return ThreadTraits.of(Thread.currentThread());
  }
}
