package dev.pooltune.it.unusual;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.PoolClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/** Pools with a rejection handler or a queue of the application's own. */
@SuppressWarnings("serial")
public final class Handlers {
  public void aHandlerThatQueuesTheTaskRejectsNothing() throws Exception {
    List<Subject> subjects =
        Arrays.asList(
            subject(new LinkedBlockingQueue<>(2), Handlers::put),
            subject(new ArrayBlockingQueue<>(2), Handlers::offerPatiently),
            subject(new SynchronousQueue<>(), Handlers::put),
            subject(new TransferOnly(), Handlers::put));
    // The floods go on for a few ticks, so that these see tasks on their way.
    Future<?> audit = Check.blockedIn(((Action) Ticks::awaitAudit).asCall());
    while (!audit.isDone()) {
      for (Subject subject : subjects) {
        subject.flood(200);
      }
    }
    Check.result(audit);
    Ticks.awaitAudit();
    for (Subject subject : subjects) {
      Check.equal(0L, subject.get("RejectedTaskCount"));
      Check.that(!subject.get("Diagnosis").toString().contains("REJECTING"), "it is not rejecting");
      subject.end();
    }
  }

  public void aHandlerThatTurnsTheTaskAwayCounts() throws Exception {
    AtomicLong calls = new AtomicLong();
    List<RejectedExecutionHandler> handlers =
        Arrays.asList(
            (task, pool) -> {},
            (task, pool) -> task.run(),
            (task, pool) -> {
              throw new RejectedExecutionException();
            },
            (task, pool) -> {
              pool.getQueue().poll();
              put(task, pool);
            });
    List<Subject> subjects = new ArrayList<>();
    for (RejectedExecutionHandler handler : handlers) {
      Subject subject = subject(new LinkedBlockingQueue<>(2), handler);
      subject.block(4);
      for (int i = 0; i < 7; i++) {
        try {
          subject.pool.execute(() -> {});
        } catch (RejectedExecutionException expected) {
          // One of the handlers throws.
        }
      }
      subjects.add(subject);
    }
    Subject mostlyQueues =
        subject(
            new LinkedBlockingQueue<>(1),
            (task, pool) -> {
              if (calls.incrementAndGet() > 7) {
                put(task, pool);
              }
            });
    while (calls.get() < 500) {
      mostlyQueues.pool.execute(() -> {});
    }
    subjects.add(mostlyQueues);
    for (Subject subject : subjects) {
      subject.await("RejectedTaskCount", 7L);
    }
    Ticks.awaitAudit();
    for (Subject subject : subjects) {
      Check.equal(7L, subject.get("RejectedTaskCount"));
      subject.end();
    }
  }

  public void aQueueThatCannotAskItsPoolIsKnownByWhatItDoes() throws Exception {
    Subject subject = subject(new TransferOnly(), Handlers::put);
    subject.refuses("RejectionPolicy", "Discard", "would lose tasks");
    subject.block(10);
    Ticks.awaitAudit();
    Ticks.awaitAudit();
    subject.set("MaximumPoolSize", 6);
    subject.await("ActiveCount", 6);
    subject.end();
  }

  public void aLifoQueueCanStillBeTuned() throws Exception {
    Subject subject =
        subject(
            new LinkedBlockingDeque<Runnable>() {
              @Override
              public boolean offer(Runnable task) {
                return offerFirst(task);
              }
            },
            new ThreadPoolExecutor.AbortPolicy());
    subject.set("RejectionPolicy", "Discard");
    if (!subject.get("Engine").equals("jdk")) {
      subject.set("QueueCapacity", 3);
      subject.block(10);
      Check.equal(5L, subject.get("RejectedTaskCount"));
    }
    subject.end();
  }

  private static Subject subject(BlockingQueue<Runnable> queue, RejectedExecutionHandler handler)
      throws Exception {
    Subject subject = new Subject(() -> PoolClass.PLAIN.create(1, 2, 1, HOURS, queue));
    subject.pool.setRejectedExecutionHandler(handler);
    return subject;
  }

  private static void put(Runnable task, ThreadPoolExecutor pool) {
    try {
      pool.getQueue().put(task);
    } catch (InterruptedException e) {
      throw new RejectedExecutionException(e);
    }
  }

  private static void offerPatiently(Runnable task, ThreadPoolExecutor pool) {
    try {
      Check.that(pool.getQueue().offer(task, 1, HOURS), "there is room in the end");
    } catch (InterruptedException e) {
      throw new RejectedExecutionException(e);
    }
  }

  /** The usual hand-made way to have threads added first. */
  private static final class TransferOnly extends LinkedTransferQueue<Runnable> {
    @Override
    public boolean offer(Runnable task) {
      return tryTransfer(task);
    }
  }
}
