package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.showVoid;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toList;

import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.Scenarios;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TransferQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What frameworks rely on in a pool. Each holds on the JDK's, and must hold on ours. */
public final class HostHabits {

  public void theSameTaskObjectReachesQueueHooksHandlerAndShutdownNow() throws Exception {
    List<Object> seen = new CopyOnWriteArrayList<>();
    Semaphore gate = new Semaphore(0);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 1, HOURS, new LinkedBlockingQueue<>(1), (task, rejecter) -> seen.add(task)) {
          @Override
          protected void beforeExecute(Thread thread, Runnable task) {
            seen.add(task);
            gate.acquireUninterruptibly();
          }

          @Override
          protected void afterExecute(Runnable task, Throwable thrown) {
            seen.add(task);
          }
        };
    Runnable task = new Untouchable();
    pool.execute(task);
    Check.eventually("the task is about to start", gate::hasQueuedThreads);
    pool.execute(task);
    pool.execute(task);
    seen.add(pool.getQueue().peek());
    seen.addAll(pool.shutdownNow());
    gate.release();
    Check.terminates(pool);
    Check.equal(5L, seen.stream().filter(each -> each == task).count());
  }

  public void aTaskIsNeverAskedForItsNameOrHashCode() throws Exception {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
    for (int i = 0; i < 1000; i++) {
      pool.execute(new Untouchable());
    }
    Check.terminates(pool);
    Check.equal(0, Untouchable.touches.get());
  }

  public void aQueueMayRefuseAnOfferToForceGrowth() throws Exception {
    AtomicReference<ThreadPoolExecutor> owner = new AtomicReference<>();
    BlockingQueue<Runnable> eager =
        new LinkedBlockingQueue<Runnable>() {
          @Override
          public boolean offer(Runnable task) {
            // Asked from another thread, this hangs if execute holds the pool's lock.
            int size = CompletableFuture.supplyAsync(owner.get()::getPoolSize).join();
            return size == 3 && super.offer(task);
          }
        };
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 3, 1, HOURS, eager);
    owner.set(pool);
    Semaphore gate = new Semaphore(0);
    for (int i = 0; i < 5; i++) {
      pool.execute(gate::acquireUninterruptibly);
      say(pool.getPoolSize() + " workers, " + eager.size() + " queued");
    }
    Check.equal(2, eager.size());
    gate.release(5);
    Check.terminates(pool);
  }

  public void idleWorkersReallyWaitInTheHostsQueue() throws Exception {
    TransferQueue<Runnable> queue = new LinkedTransferQueue<>();
    ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 2, 1, HOURS, queue);
    pool.prestartAllCoreThreads();
    Check.eventually("both workers wait", () -> queue.getWaitingConsumerCount() == 2);
    FutureTask<String> task = new FutureTask<>(() -> "ran");
    Check.that(queue.tryTransfer(task), "a worker takes the transfer");
    Check.equal("ran", Check.result(task));
    Check.terminates(pool);
    Check.equal(1L, pool.getCompletedTaskCount());
  }

  public void aHandlerMayBlockOnTheQueueForBackPressure() throws Exception {
    RejectedExecutionHandler blocks =
        (task, pool) -> {
          try {
            pool.getQueue().put(task);
          } catch (InterruptedException e) {
            throw new RejectedExecutionException(e);
          }
        };
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(2), blocks);
    List<Integer> order = Collections.synchronizedList(new ArrayList<>());
    IntStream.range(0, 2000).forEach(number -> pool.execute(() -> order.add(number)));
    Check.terminates(pool);
    Check.equal(IntStream.range(0, 2000).boxed().collect(toList()), order);
  }

  public void takeMayReturnNull() throws Exception {
    AtomicInteger takes = new AtomicInteger();
    BlockingQueue<Runnable> queue =
        new LinkedBlockingQueue<Runnable>() {
          @Override
          public Runnable take() throws InterruptedException {
            return takes.incrementAndGet() <= 3 ? null : super.take();
          }
        };
    ExecutorService pool = new ThreadPoolExecutor(1, 1, 1, HOURS, queue);
    Thread first = Check.result(pool.submit(Thread::currentThread));
    Check.equal(first, Check.result(pool.submit(Thread::currentThread)));
    Check.terminates(pool);
  }

  public void aSubclassMayHideItsQueueAndKeepShutdownToItself() throws Exception {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(0, 1, 1, MILLISECONDS, new SynchronousQueue<>()) {
          @Override
          public BlockingQueue<Runnable> getQueue() {
            throw new UnsupportedOperationException();
          }

          @Override
          public void shutdown() {}
        };
    pool.shutdown();
    Check.equal("ran", Check.result(pool.submit(() -> "ran")));
    Check.equal(Collections.emptyList(), pool.shutdownNow());
  }

  public void aCopyOfAPoolsFieldsWorksAsASpyDoes() throws Exception {
    Copyable original = new Copyable();
    Copyable copy = original.clone();
    copy.name = "copy";
    copy.setThreadFactory(task -> new Thread(task, "made for the copy"));
    copy.setMaximumPoolSize(5);
    say(copy.getMaximumPoolSize());
    say(Check.result(copy.submit(() -> Thread.currentThread().getName())));
    Check.terminates(copy);
    say(copy + " " + original.isTerminated());
  }

  public void aWorkerInheritsFromTheThreadThatSubmitted() throws Exception {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 1, HOURS, new LinkedBlockingQueue<>(), (ThreadFactory) Thread::new);
    InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
    inherited.set("from the submitter");
    ClassLoader loader = new URLClassLoader(new URL[0]);
    Thread.currentThread().setContextClassLoader(loader);
    Check.equal("from the submitter", Check.result(pool.submit(inherited::get)));
    Thread worker = Check.result(pool.submit(Thread::currentThread));
    Check.equal(loader, worker.getContextClassLoader());
    Check.equal(Thread.currentThread().getThreadGroup(), worker.getThreadGroup());
    say(worker.getName());
    Check.terminates(pool);
  }

  public void aWorkerThatTheApplicationsSetterStartsInheritsFromItsCaller() throws Exception {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 2, 1, HOURS, new LinkedBlockingQueue<>(9));
    InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
    Semaphore gate = new Semaphore(0);
    pool.execute(gate::acquireUninterruptibly);
    Future<String> queued = pool.submit(inherited::get);
    inherited.set("from the setter's caller");
    pool.setCorePoolSize(2);
    Check.equal("from the setter's caller", Check.result(queued));
    gate.release();
    Check.terminates(pool);
  }

  public void aPermitLeftByATaskDisturbsNoWorker() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    for (int i = 0; i < 100; i++) {
      Check.result(pool.submit(() -> LockSupport.unpark(Thread.currentThread())));
    }
    Check.terminates(pool);
    say(pool);
  }

  public void anIdleWorkerWaitsInGetTask() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    Thread worker = Check.result(pool.submit(Thread::currentThread));
    Check.eventually("the worker waits", () -> worker.getState() == Thread.State.WAITING);
    String stack = Arrays.toString(worker.getStackTrace());
    for (String frame : Arrays.asList(".getTask(", ".runWorker(", "$Worker.run(")) {
      Check.that(stack.contains("concurrent.ThreadPoolExecutor" + frame), stack + " has " + frame);
    }
    Check.terminates(pool);
  }

  public void monitorsCanReadThePoolsPrivateFields() throws Exception {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 3, 1, HOURS, new LinkedBlockingQueue<>(9));
    Check.result(pool.submit(() -> {}));

    for (Object worker : (Set<?>) read(pool, "workers")) {
      Check.that(read(worker, "this$0") == pool, "a worker leads to its pool");
      say(worker.getClass() + " " + read(worker, "thread").getClass());
    }
    pool.setMaximumPoolSize(4);
    say(((AtomicInteger) read(pool, "ctl")).get());
    Check.terminates(pool);
    for (String field :
        "ctl workers workQueue corePoolSize maximumPoolSize keepAliveTime handler".split(" ", -1)) {
      say(field + " " + read(pool, field));
    }
  }

  public void aQueuesCapacityMayBeRaisedByReflection() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(1);
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, HOURS, queue);
    Field capacity = LinkedBlockingQueue.class.getDeclaredField("capacity");
    capacity.setAccessible(true);
    capacity.setInt(queue, 3);
    Check.eventually("the queue has the new capacity", () -> queue.remainingCapacity() == 3);
    Semaphore gate = new Semaphore(0);
    pool.execute(gate::acquireUninterruptibly);
    Check.eventually("the worker is busy", gate::hasQueuedThreads);
    for (int i = 0; i < 4; i++) {
      showVoid("execute", () -> pool.execute(gate::acquireUninterruptibly));
    }
    gate.release(4);
    Check.terminates(pool);
  }

  public void theJdkClassesDeclareTheSameMembers() {
    for (Class<?> type : Arrays.asList(ThreadPoolExecutor.class, LinkedBlockingQueue.class)) {
      say(Arrays.toString(type.getInterfaces()));
      Stream.of(type.getDeclaredFields(), type.getDeclaredMethods(), type.getDeclaredConstructors())
          .flatMap(Stream::of)
          .map(Object::toString)
          .sorted()
          .forEach(Scenarios::say);
    }
  }

  static Object read(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  private static final class Untouchable implements Runnable {
    static final AtomicInteger touches = new AtomicInteger();

    @Override
    public void run() {}

    @Override
    public boolean equals(Object other) {
      return touches.incrementAndGet() < 0;
    }

    @Override
    public int hashCode() {
      return touches.incrementAndGet();
    }

    @Override
    public String toString() {
      return "touched " + touches.incrementAndGet();
    }
  }

  private static final class Copyable extends ThreadPoolExecutor implements Cloneable {
    String name = "original";

    Copyable() {
      super(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
      say("beforeExecute on the " + name);
    }

    @Override
    public Copyable clone() throws CloneNotSupportedException {
      return (Copyable) super.clone();
    }
  }
}
