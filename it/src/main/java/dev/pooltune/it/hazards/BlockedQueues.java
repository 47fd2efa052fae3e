package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Beans.Managed;
import dev.pooltune.it.contract.Check;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/** A dozen pools whose queues stop answering, beside one that is sound but overloaded. */
public final class BlockedQueues {
  private static final int BLOCKED_POOLS = 12;
  private static final Semaphore GATE = new Semaphore(0);
  private static volatile boolean locked;

  private BlockedQueues() {}

  public static void main(String[] arguments) {
    try {
      run(arguments[0]);
      say("served");
    } catch (Throwable failure) {
      failure.printStackTrace(System.out);
    }
    System.exit(0);
  }

  private static void run(String settingsFile) throws Exception {
    List<Managed<ThreadPoolExecutor>> blocked = new ArrayList<>();
    for (int index = 0; index < BLOCKED_POOLS; index++) {
      blocked.add(new Managed<>(() -> pool(new LockedQueue())));
    }
    Managed<ThreadPoolExecutor> sound = new Managed<>(() -> pool(new ArrayBlockingQueue<>(1)));
    boolean onEngine = Beans.get(sound.name, "Engine").equals("pooltune");
    locked = true;

    // No JMX request comes until the file has applied, so none can be what keeps the agent going.
    String line = sound.name.getKeyProperty("name") + ".maximumPoolSize=2";
    Files.write(Paths.get(settingsFile), line.getBytes(UTF_8));
    Check.eventually("the file applies", () -> sound.pool.getMaximumPoolSize() == 2);
    Check.eventually(
        "the sound pool is diagnosed",
        () -> {
          sound.pool.execute(new Semaphore(0)::acquireUninterruptibly);
          return Beans.get(sound.name, "Diagnosis").toString().contains("REJECTING");
        });

    for (Managed<ThreadPoolExecutor> pool : blocked) {
      getsNoAnswer(() -> Beans.get(pool.name, "QueueLength"));
      getsNoAnswer(() -> Beans.server().invoke(pool.name, "queuedTasks", null, null));
      Check.equal(1, Beans.get(pool.name, "CorePoolSize"));
      Check.that(Beans.get(pool.name, "Diagnosis") instanceof String, "there is a diagnosis");
      if (onEngine) {
        Check.equal(0, Beans.get(pool.name, "PoolSize"));
      }
    }
    List<?> rows = (List<?>) Beans.get(new ObjectName("pooltune:type=Agent"), "Pools");
    Check.equal(BLOCKED_POOLS + 1, rows.size());
    Check.equal(
        1L, rows.stream().filter(row -> ((Map<?, ?>) row).containsKey("QueueLength")).count());
    Check.equal(BLOCKED_POOLS, GATE.getQueueLength());

    locked = false;
    GATE.release(BLOCKED_POOLS);
    // The clock and a runner stay, and one more while the overloaded pool is being sampled.
    Check.eventually("the surplus threads end", () -> ourThreads() <= 3);
    Check.equal(0, Beans.get(blocked.get(0).name, "QueueLength"));
  }

  private static ThreadPoolExecutor pool(BlockingQueue<Runnable> queue) {
    return new ThreadPoolExecutor(1, 1, 1, HOURS, queue, new ThreadPoolExecutor.DiscardPolicy());
  }

  private static void getsNoAnswer(Callable<?> request) throws Exception {
    try {
      throw new AssertionError("A blocked pool answered " + request.call());
    } catch (JMRuntimeException e) {
      Check.that(e.toString().contains("does not answer"), e + " says why");
    }
  }

  private static long ourThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("pooltune"))
        .count();
  }

  private static final class LockedQueue extends LinkedBlockingDeque<Runnable> {
    private static final long serialVersionUID = 1;

    @Override
    public int size() {
      waitWhileLocked();
      return super.size();
    }

    @Override
    public Iterator<Runnable> iterator() {
      waitWhileLocked();
      return super.iterator();
    }

    private static void waitWhileLocked() {
      if (locked) {
        GATE.acquireUninterruptibly();
      }
    }
  }
}
