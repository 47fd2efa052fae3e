package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.concurrent.TimeUnit.HOURS;

import java.util.Base64;
import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Which queues a pool adopts. Only an adopted queue can be given more room than it was made with.
 */
public final class Adoption {
  private static final int CAPACITY = 2;

  public void anUntouchedQueueIsAdopted() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(CAPACITY);
    Check.that(canGrow(queue), "the queue grows");
    Check.equal(CAPACITY + 1, queue.remainingCapacity());
  }

  public void aQueueThatHasHeldATaskIsNotAdopted() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(CAPACITY);
    queue.add(() -> {});
    Check.that(!canGrow(queue), "the queue keeps its capacity");
    Check.equal(1, queue.size());
  }

  public void aQueueThatAThreadWaitsOnIsNotAdopted() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(CAPACITY);
    Future<Runnable> taken = Check.blockedIn(queue::take);
    Check.that(!canGrow(queue), "the queue keeps its capacity");
    Runnable task = () -> {};
    queue.add(task);
    Check.equal(task, Check.result(taken));
  }

  public void aSubclassIsNotAdopted() throws Exception {
    Check.that(!canGrow(new LinkedBlockingQueue<Runnable>(CAPACITY) {}), "it keeps its capacity");
  }

  public void aQueueMadeFromACollectionKeepsItsTasks() throws Exception {
    FutureTask<String> task = new FutureTask<>(() -> "ran");
    ThreadPoolExecutor pool = poolOn(new LinkedBlockingQueue<>(Collections.singleton(task)));
    pool.prestartCoreThread();
    Check.equal("ran", Check.result(task));
    Check.terminates(pool);
  }

  @SuppressWarnings("unchecked")
  public void aDeserializedQueueIsNotAdopted() throws Exception {
    Object copy = QueueUse.deserialize(QueueUse.serialize(new LinkedBlockingQueue<>(CAPACITY)));
    Check.that(!canGrow((BlockingQueue<Runnable>) copy), "the queue keeps its capacity");
  }

  public void aQueueThatGrewPastItsOwnCapacityCanStillBeDeserialized() throws Exception {
    BlockingQueue<Object> queue = new LinkedBlockingQueue<>(CAPACITY);
    @SuppressWarnings("unchecked")
    BlockingQueue<Runnable> tasks = (BlockingQueue<Runnable>) (BlockingQueue<?>) queue;
    Check.that(canGrow(tasks), "the queue grows");
    Collections.addAll(queue, 1, 2, 3);
    Check.equal("[1, 2, 3]", QueueUse.deserialize(QueueUse.serialize(queue)).toString());
  }

  /** Says the bytes, for a JVM without the agent to load. */
  public void anAdoptedQueueCanBeSerialized() throws Exception {
    say(Base64.getEncoder().encodeToString(QueueUse.serialize(QueueUse.pooledWith(7, 3))));
  }

  public void anOfferThatRacesWithAdoptionIsNotLost() throws Exception {
    ExecutorService other = Executors.newSingleThreadExecutor();
    for (int round = 0; round < 2000; round++) {
      BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
      Future<Boolean> offered = other.submit(() -> queue.offer(() -> {}));
      ThreadPoolExecutor pool = poolOn(queue);
      Check.that(Check.result(offered), "the offer is accepted");
      Check.equal(1, pool.shutdownNow().size());
    }
    Check.terminates(other);
  }

  private static boolean canGrow(BlockingQueue<Runnable> queue) throws Exception {
    Beans.Managed<ThreadPoolExecutor> managed = new Beans.Managed<>(() -> poolOn(queue));
    boolean grew = Beans.trySet(managed.name, "QueueCapacity", CAPACITY + 1);
    // Using the pool here keeps it from being collected before its MBean has been asked.
    Check.that(managed.pool.getQueue() == queue, "the pool has the application's queue");
    return grew;
  }

  private static ThreadPoolExecutor poolOn(BlockingQueue<Runnable> queue) {
    return new ThreadPoolExecutor(1, 1, 1, HOURS, queue);
  }
}
