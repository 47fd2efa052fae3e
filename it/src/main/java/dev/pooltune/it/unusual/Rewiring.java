package dev.pooltune.it.unusual;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.lang.reflect.Field;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Pools whose private fields the application writes, and pools that share a queue. */
public final class Rewiring {
  public void aQueueThatIsReplacedBeforeTheFirstTaskIsTheOneInUse() throws Exception {
    replaceQueueWith(new ArrayBlockingQueue<>(3));
    replaceQueueWith(new LinkedBlockingQueue<>(3));
  }

  private static void replaceQueueWith(BlockingQueue<Runnable> queue) throws Exception {
    Subject subject = subject(new LinkedBlockingQueue<>());
    write(subject, "workQueue", queue);
    write(subject, "maximumPoolSize", 2);
    subject.block(5);
    Check.equal(3, queue.size());
    Check.equal(2, subject.pool.getPoolSize());
    subject.await("QueueCapacity", 3);
    subject.await("QueueLength", 3);
    Check.equal(queue.getClass().getName(), subject.get("QueueType"));
    subject.end();
  }

  public void sizesThatAreWrittenAreTheApplicationsValues() throws Exception {
    Subject subject = subject(new LinkedBlockingQueue<>());
    write(subject, "corePoolSize", 3);
    write(subject, "maximumPoolSize", 3);
    subject.pool.setKeepAliveTime(2, HOURS);
    subject.block(4);
    Check.equal(3, subject.pool.getPoolSize());

    write(subject, "maximumPoolSize", 5);
    write(subject, "corePoolSize", 5);
    subject.await("CorePoolSize", 5);
    Ticks.awaitAudit();
    subject.block(4);
    Check.equal(5, subject.pool.getPoolSize());
    subject.set("CorePoolSize", 2);
    Beans.server().invoke(subject.name, "reset", null, null);
    Check.equal(5, subject.pool.getCorePoolSize());
    subject.end();
  }

  public void theFirstOfTwoPoolsOnAQueueDecidesItsCapacity() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(10);
    Subject first = subject(queue);
    Subject second = subject(queue);
    Check.equal(10, second.get("QueueCapacity"));
    if (first.get("Engine").equals("pooltune")) {
      first.set("QueueCapacity", 50);
      second.await("QueueCapacity", 50);
      second.refuses("QueueCapacity", 30, "shares its queue");
      second.set("MaximumPoolSize", 2);
      Check.equal(50, queue.remainingCapacity());
      Beans.server().invoke(first.name, "reset", null, null);
      second.await("QueueCapacity", 10);
      first.end();
      second.set("QueueCapacity", 20);
      Check.equal(20, queue.remainingCapacity());
    }
    first.end();
    second.end();
  }

  private static Subject subject(BlockingQueue<Runnable> queue) throws Exception {
    return new Subject(() -> new ThreadPoolExecutor(1, 1, 1, HOURS, queue));
  }

  private static void write(Subject subject, String name, Object value) throws Exception {
    Field field = ThreadPoolExecutor.class.getDeclaredField(name);
    field.setAccessible(true);
    field.set(subject.pool, value);
  }
}
