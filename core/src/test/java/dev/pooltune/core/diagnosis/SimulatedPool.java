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
import dev.pooltune.core.stats.Failure;
import dev.pooltune.core.stats.TaskInfo;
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

  /** It needs a place at the shared resource for all of its time, if it has one. */
  record Task(
      String name,
      long millis,
      Doing doing,
      Resource resource,
      long wakesEveryMillis,
      boolean fails) {
    Task(String name, long millis, Doing doing) {
      this(name, millis, doing, null, doing == Doing.COMPUTING ? 1 : 0, false);
    }

    Task behind(Resource shared) {
      return new Task(name, millis, doing, shared, wakesEveryMillis, fails);
    }

    Task wakingEvery(long period) {
      return new Task(name, millis, doing, resource, period, fails);
    }

    Task failing() {
      return new Task(name, millis, doing, resource, wakesEveryMillis, true);
    }
  }

  /** Serves so many at once. Each caller beyond those slows it by {@code crowding} of its speed. */
  record Resource(int places, Doing waiting, double crowding) {}

  /** A task in the pool. It repeats at a fixed rate if it has a period. */
  private record Run(Task task, long dueAt, long period) {}

  private static final class Worker {
    final ScriptedThread thread;
    Task task;
    Run run;
    long startedAt;
    double doneMillis;
    long completed;

    Worker(ScriptedThread thread) {
      this.thread = thread;
    }
  }

  final List<DeadTask> deadTasks = new ArrayList<>();
  View view = View.ENGINE;
  QueueKind queueKind = QueueKind.RESIZABLE;
  RunState runState = RunState.RUNNING;
  String whyFixed;
  boolean startsWorkersOnDemand;
  boolean hidesQueue;
  int cancelled;
  long[] submitters = {};
  final ScriptedThread.Jvm jvm;
  long nowMillis;

  private final List<Worker> workers = new ArrayList<>();
  private final Queue<Run> queue = new ArrayDeque<>();
  private final Queue<Run> repeating = new PriorityQueue<>(Comparator.comparingLong(Run::dueAt));
  private final Timings queueWaits = new Timings();
  private final Timings runTimes = new Timings();
  private Settings settings;
  private long completed;
  private long rejected;
  private long failed;
  private final List<Worker> inOrderOfStart = new ArrayList<>();

  SimulatedPool(ScriptedThread.Jvm jvm, int size) {
    this.jvm = jvm;
    settings = new Settings(size, size, 0, false, Settings.UNBOUNDED, RejectionPolicy.ABORT);
    resize(size);
  }

  void resize(int size) {
    set(Setting.CORE_POOL_SIZE, size);
    boolean fixed = size < workers.size() || queueKind == QueueKind.THREADS_FIRST;
    set(Setting.MAXIMUM_POOL_SIZE, fixed ? size : Math.max(size, settings.maximumPoolSize()));
    while (workers.size() < size) {
      workers.add(new Worker(jvm.newThread("worker-" + (workers.size() + 1))));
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
        if (startsWorkersOnDemand && activeCount() == workers.size()) {
          workers.add(new Worker(jvm.newThread("worker-" + (workers.size() + 1))));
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
    inOrderOfStart.clear();
  }

  void step() {
    nowMillis++;
    int callers = 0;
    for (Worker worker : inOrderOfStart) {
      callers += worker.task.resource() == null ? 0 : 1;
    }
    boolean someAreDone = false;
    int place = 0;
    for (Worker worker : inOrderOfStart) {
      Task task = worker.task;
      Resource shared = task.resource();
      boolean waits = shared != null && place++ >= shared.places();
      int crowd = shared == null ? 0 : Math.max(0, callers - shared.places());
      worker.thread.doing = waits ? shared.waiting() : task.doing();
      if (shared != null && shared.waiting() == Doing.AWAITING_MONITOR) {
        worker.thread.lockOwner = waits ? inOrderOfStart.get(0).thread : null;
      }
      worker.doneMillis += waits ? 0 : crowd == 0 ? 1 : 1 / (1 + crowd * shared.crowding());
      if (task.wakesEveryMillis() > 0 && nowMillis % task.wakesEveryMillis() == 0) {
        worker.thread.wakeUps++;
      }
      someAreDone |= worker.doneMillis >= task.millis();
    }
    if (someAreDone) {
      inOrderOfStart.stream()
          .filter(each -> each.doneMillis >= each.task.millis())
          .toList()
          .forEach(this::finish);
    }
    dispatch();
  }

  /** Ends the running tasks, as when what they waited for comes. */
  void release() {
    List.copyOf(inOrderOfStart).forEach(this::finish);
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
    failed += worker.task.fails() ? 1 : 0;
    worker.task = null;
    worker.thread.doing = Doing.IDLE;
    worker.thread.lockOwner = null;
    inOrderOfStart.remove(worker);
    if (workers.size() > settings.maximumPoolSize()) {
      workers.remove(worker);
    }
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
    worker.thread.taskClass = worker.task.name();
    worker.startedAt = nowMillis;
    worker.doneMillis = 0;
    inOrderOfStart.add(worker);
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
    return inOrderOfStart.size();
  }

  @Override
  public int queueLength() {
    return hidesQueue ? UNKNOWN : queue.size();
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

  /** Only a scheduled pool's starts are timed. Untimed ones are the harder case for the monitor. */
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
                        worker.task == null ? null : describe(worker.run),
                        queueKind == QueueKind.DELAYED
                            ? (double) (nowMillis - worker.startedAt)
                            : Double.NaN))
            .toList();
  }

  @Override
  public List<String> queuedTaskClasses(int limit) {
    return view == View.ENGINE
        ? queue.stream().limit(limit).map(run -> run.task().name()).toList()
        : null;
  }

  private TaskInfo describe(Run run) {
    long sinceDue = queueKind == QueueKind.DELAYED ? nowMillis - run.dueAt() : 0;
    return new TaskInfo(run.task().name(), run.period() * 1_000_000, sinceDue * 1_000_000);
  }

  ScriptedThread thread(int index) {
    return workers.get(index).thread;
  }

  @Override
  public TaskInfo overdueTask() {
    return queueKind == QueueKind.DELAYED && !queue.isEmpty() ? describe(queue.peek()) : null;
  }

  @Override
  public long failedTaskCount() {
    return view == View.ENGINE ? failed : UNKNOWN;
  }

  @Override
  public List<Failure> failures() {
    return failed == 0 ? List.of() : List.of(new Failure("OrderTask.run", "Boom: \033[2J", failed));
  }

  @Override
  public int cancelledInQueue() {
    return cancelled;
  }

  @Override
  public long[] recentSubmitters() {
    return submitters;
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
