package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Check;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/**
 * An application that is busy before the agent arrives. It obeys one command a line from standard
 * input, and answers each with the command and its result.
 */
public final class RunningHost {
  private final ThreadPoolExecutor orders = pool("orders", 2, new LinkedBlockingQueue<>(100));
  private final ThreadPoolExecutor dormant = pool("dormant", 1, new LinkedBlockingQueue<>());
  private final ThreadPoolExecutor busy = pool("busy", 3, new LinkedBlockingQueue<>(64));
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(1, threadsNamed("timer"));
  private final ExecutorService single = Executors.newSingleThreadExecutor(threadsNamed("single"));
  private final BlockingQueue<String> empty = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> full = new LinkedBlockingQueue<>(1);
  private final LongAdder ran = new LongAdder();
  private final List<Future<Long>> submitters = new ArrayList<>();
  private final Future<String> blockedTake;
  private final Future<Boolean> blockedOffer;
  private volatile boolean loaded = true;

  private RunningHost() throws Exception {
    orders.prestartAllCoreThreads();
    timer.execute(() -> {});
    single.execute(() -> {});
    full.add("first");
    blockedTake = Check.blockedIn(empty::take);
    blockedOffer = Check.blockedIn(() -> full.offer("second", 1, HOURS));
    busy.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    busy.prestartAllCoreThreads();
  }

  public static void main(String[] arguments) throws Exception {
    Map<String, Callable<?>> commands = new RunningHost().commands();
    say("ready");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      show(line, commands.get(line.substring(0, line.indexOf(' '))));
    }
  }

  private Map<String, Callable<?>> commands() {
    Map<String, Callable<?>> commands = new HashMap<>();
    commands.put("startLoad", this::startLoad);
    commands.put("stopLoad", this::stopLoad);
    commands.put("unblock", this::unblock);
    commands.put("wakeDormant", () -> Check.runsOnEngine(dormant));
    commands.put("sizes", () -> orders.getCorePoolSize() + "/" + orders.getMaximumPoolSize());
    commands.put("useSingle", () -> single.submit(() -> "done").get());
    commands.put("shrink", this::shrink);
    commands.put(
        "newPool", () -> Check.runsOnEngine(pool("later", 1, new LinkedBlockingQueue<>())));
    commands.put("endOrders", ((Action) () -> Check.terminates(orders)).asCall());
    return commands;
  }

  private boolean startLoad() throws Exception {
    for (int i = 0; i < 2; i++) {
      FutureTask<Long> submitter = new FutureTask<>(this::submitWhileLoaded);
      submitters.add(submitter);
      new Thread(submitter, "submitter").start();
    }
    Check.eventually("the load is on", () -> ran.sum() > 100_000);
    return true;
  }

  private long submitWhileLoaded() throws InterruptedException {
    long submitted = 0;
    for (; loaded; submitted += 2) {
      busy.execute(ran::increment);
      busy.getQueue().put(ran::increment);
    }
    return submitted;
  }

  /** Returns how many tasks were lost. */
  private long stopLoad() throws Exception {
    loaded = false;
    long submitted = 0;
    for (Future<Long> submitter : submitters) {
      submitted += Check.result(submitter);
    }
    Check.terminates(busy);
    return submitted - ran.sum();
  }

  private String unblock() throws Exception {
    Check.that(!blockedTake.isDone() && !blockedOffer.isDone(), "both calls are still blocked");
    empty.add("taken");
    return Check.result(blockedTake)
        + " "
        + full.take()
        + " "
        + Check.result(blockedOffer)
        + " "
        + full;
  }

  private String shrink() {
    orders.setCorePoolSize(1);
    orders.setMaximumPoolSize(1);
    return "done";
  }

  private static ThreadPoolExecutor pool(String name, int size, BlockingQueue<Runnable> queue) {
    return new ThreadPoolExecutor(size, size, 1, HOURS, queue, threadsNamed(name));
  }

  /** A factory that gives away its prefix only in the names of its threads, which are daemons. */
  static ThreadFactory threadsNamed(String name) {
    AtomicInteger count = new AtomicInteger();
    char[] hidden = name.toCharArray();
    return worker -> {
      Thread thread = new Thread(worker, String.valueOf(hidden) + "-" + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }
}
