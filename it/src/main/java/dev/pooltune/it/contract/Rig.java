package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Drives one pool a step at a time. After each step it lets the pool come to rest, then prints what
 * happened and all that the pool's getters say. That makes a concurrent run repeatable.
 */
final class Rig {
  final Journal journal = new Journal();
  final WorkerFactory factory = new WorkerFactory(journal);
  final List<Task> tasks = new ArrayList<>();
  final List<Future<?>> futures = new ArrayList<>();
  private final Map<String, Runnable> reactions = new ConcurrentHashMap<>();
  private ThreadPoolExecutor pool;
  private volatile boolean callInProgress;
  private volatile boolean handlerCalled;

  Rig() {
    PoolClass.reportCallsTo(this::called);
  }

  /** Makes a pool whose workers never time out, and which aborts what it cannot take. */
  ThreadPoolExecutor open(PoolClass type, int core, int maximum, BlockingQueue<Runnable> queue)
      throws Exception {
    return open(type.create(core, maximum, 1, HOURS, queue, factory));
  }

  ThreadPoolExecutor open(ThreadPoolExecutor newPool) throws Exception {
    pool = newPool;
    step("open", () -> pool.getRejectedExecutionHandler().getClass());
    return pool;
  }

  /**
   * Runs the reaction inside the next call of a recording pool's method, or of a custom queue's.
   */
  void onNext(String method, Runnable reaction) {
    reactions.put(method, reaction);
  }

  void throwFromNext(String method) {
    onNext(
        method,
        () -> {
          throw new IllegalStateException("from " + method);
        });
  }

  /** A custom queue that reports the scenario thread's calls; those of workers depend on timing. */
  BlockingQueue<Runnable> customQueue() {
    return QueueChoice.custom(
        method -> {
          // Whether shutdown still has to ask this depends on how fast the workers leave.
          if (journal.isCaller() && !method.equals("isEmpty")) {
            journal.note("queue." + method);
          }
          react("queue." + method);
        });
  }

  void useHandler(HandlerChoice choice) throws Exception {
    RejectedExecutionHandler handler = choice.create();
    RejectedExecutionHandler reporting =
        (task, rejecter) -> {
          handlerCalled = true;
          journal.note("rejected " + task + (rejecter == pool ? "" : " by another object"));
          handler.rejectedExecution(task, rejecter);
        };
    stepVoid("handler " + choice, () -> pool.setRejectedExecutionHandler(reporting));
  }

  Task execute() throws Exception {
    return execute(Task.Ending.RETURNS);
  }

  Task execute(Task.Ending ending) throws Exception {
    return handOver(
        "execute",
        ending,
        task -> {
          pool.execute(task);
          return task;
        });
  }

  Task submit(Task.Ending ending) throws Exception {
    return handOver("submit", ending, pool::submit);
  }

  /** Gives the pool a new task by a route that returns what it would queue, or null if refused. */
  <T> Task handOver(String label, Task.Ending ending, Function<Task, T> route) throws Exception {
    Task task = new Task(tasks.size() + 1, ending, journal);
    tasks.add(task);
    handlerCalled = false;
    AtomicReference<Object> accepted = new AtomicReference<>();
    call(
        label + " " + task + " that " + ending,
        () -> {
          accepted.set(route.apply(task));
          return accepted.get() != null;
        });
    Object queued = accepted.get();
    if (queued instanceof Future) {
      futures.add((Future<?>) queued);
    }
    // A task that is being handed straight to a worker is in no queue, and the worker may still
    // look asleep.
    Check.eventually(
        task + " arrives",
        () ->
            queued == null || handlerCalled || hasArrived(task, queued) || newWorker().isPresent());
    settleAndPrint();
    return task;
  }

  void release(Task task) throws Exception {
    stepVoid("release " + task, task::release);
  }

  void stepVoid(String label, Action action) throws Exception {
    step(label, action.asCall());
  }

  void step(String label, Callable<?> call) throws Exception {
    call(label, call);
    settleAndPrint();
  }

  /** The threads that are inside a task, oldest task first. */
  List<WorkerThread> busyThreads() {
    return factory.threads.stream()
        .filter(thread -> thread.task != null)
        .sorted(Comparator.comparing(thread -> tasks.indexOf(thread.task)))
        .collect(toList());
  }

  /** Lets the tasks finish one at a time, shuts the pool down, and prints each future's result. */
  void finish() throws Exception {
    while (!busyThreads().isEmpty()) {
      release(busyThreads().get(0).task);
    }
    step("shutdownNow", pool::shutdownNow);
    step("awaitTermination", () -> pool.awaitTermination(0, SECONDS));
    for (Future<?> future : futures) {
      show("future", () -> future.get(0, SECONDS));
    }
  }

  private void call(String label, Callable<?> call) {
    journal.muteCaller(false);
    callInProgress = true;
    show(label, call);
    callInProgress = false;
    journal.muteCaller(true);
  }

  private boolean hasArrived(Task task, Object queued) {
    return task.wasTaken || pool.getQueue().contains(queued);
  }

  private void settleAndPrint() throws Exception {
    do {
      Check.eventually("the pool rests with no task waiting for an idle worker", this::isAtRest);
    } while (beginAWorker());
    journal.print();
    say(
        String.format(
            "  %s core=%d max=%d keepAlive=%d/%b size=%d largest=%d active=%d tasks=%d/%d"
                + " state=%b/%b/%b threads=%d room=%d queue=%s",
            pool,
            pool.getCorePoolSize(),
            pool.getMaximumPoolSize(),
            pool.getKeepAliveTime(NANOSECONDS),
            pool.allowsCoreThreadTimeOut(),
            pool.getPoolSize(),
            pool.getLargestPoolSize(),
            pool.getActiveCount(),
            pool.getCompletedTaskCount(),
            pool.getTaskCount(),
            pool.isShutdown(),
            pool.isTerminating(),
            pool.isTerminated(),
            factory.threads.stream().filter(Thread::isAlive).count(),
            pool.getQueue().remainingCapacity(),
            Arrays.toString(pool.getQueue().toArray())));
  }

  private Optional<WorkerThread> newWorker() {
    return factory.threads.stream()
        .filter(thread -> thread.isAlive() && !thread.hasBegun())
        .findFirst();
  }

  private boolean beginAWorker() {
    Optional<WorkerThread> next = newWorker();
    next.ifPresent(WorkerThread::begin);
    return next.isPresent();
  }

  /** Looks twice, since a thread that was already looked at may be woken by a later one. */
  private boolean isAtRest() {
    int events = journal.eventCount();
    boolean atFirstLook = looksAtRest();
    return atFirstLook && looksAtRest() && events == journal.eventCount();
  }

  private boolean looksAtRest() {
    Runnable head = pool.getQueue().peek();
    boolean idleWorkersMustAct =
        head == null
            ? pool.isShutdown()
            : !(head instanceof Delayed) || ((Delayed) head).getDelay(NANOSECONDS) <= 0;
    boolean timeOutsAreNear = pool.getKeepAliveTime(SECONDS) == 0;
    for (WorkerThread thread : factory.threads) {
      if (!thread.isAtRest()) {
        return false;
      }
      boolean willTimeOut = timeOutsAreNear && thread.getState() != Thread.State.WAITING;
      if (thread.isIdle() && (idleWorkersMustAct || willTimeOut)) {
        return false;
      }
    }
    return true;
  }

  private void called(String method, Object[] arguments) {
    if (method.equals("terminated")) {
      journal.noteFromAnyThread(method);
    } else if (method.equals("beforeExecute")) {
      // A worker that died now would race with the rest of the caller's execute.
      while (callInProgress) {
        LockSupport.parkNanos(10_000);
      }
      boolean ownThread = Thread.currentThread().equals(arguments[0]);
      journal.note(method + "[" + ownThread + ", " + arguments[1] + "]");
      throwIfDue(arguments[1], Task.Ending.BEFORE_EXECUTE_THROWS);
    } else if (method.equals("afterExecute")) {
      journal.note(method + Arrays.toString(arguments));
      throwIfDue(arguments[0], Task.Ending.AFTER_EXECUTE_THROWS);
    } else {
      journal.note(method);
    }
    react(method);
  }

  private void react(String method) {
    Runnable reaction = reactions.remove(method);
    if (reaction != null) {
      reaction.run();
    }
  }

  private static void throwIfDue(Object task, Task.Ending ending) {
    if (task instanceof Task && ((Task) task).ending == ending) {
      ((Task) task).wasTaken = true;
      throw new IllegalStateException(ending + " for " + task);
    }
  }
}
