package dev.pooltune.it.hosts;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.alibaba.ttl.TransmittableThreadLocal;
import io.opentelemetry.api.baggage.Baggage;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;

/** Prints what tasks see of a context that only another agent can carry to them. */
public final class ContextProgram {
  private ContextProgram() {}

  /** A library's way to hold a value for the current thread. */
  private interface Carrier {
    void set(String value);

    String get();
  }

  private static final class Transmittable implements Carrier {
    private static final ThreadLocal<String> USER = new TransmittableThreadLocal<>();

    @Override
    public void set(String value) {
      USER.set(value);
    }

    @Override
    public String get() {
      return USER.get();
    }
  }

  private static final class OpenTelemetry implements Carrier {
    @Override
    @SuppressWarnings("MustBeClosedChecker") // The context lasts as long as the program.
    public void set(String value) {
      Baggage.builder().put("user", value).build().makeCurrent();
    }

    @Override
    public String get() {
      return Baggage.current().getEntryValue("user");
    }
  }

  public static void main(String[] arguments) throws Exception {
    Carrier carrier =
        arguments[0].equals("opentelemetry") ? new OpenTelemetry() : new Transmittable();
    ExecutorService pool = Executors.newFixedThreadPool(1);
    ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(1);
    // The workers start before there is a value, so they cannot have inherited it.
    pool.submit(() -> {}).get();
    scheduler.submit(() -> {}).get();
    Callable<String> report = () -> carrier.get() + ", " + Probe.engine();

    carrier.set("execute");
    FutureTask<String> executed = new FutureTask<>(report);
    pool.execute(() -> executed.run());
    System.out.println(executed.get());

    carrier.set("submit");
    System.out.println(pool.submit(report).get());

    carrier.set("runAsync");
    FutureTask<String> staged = new FutureTask<>(report);
    CompletableFuture.runAsync(staged, pool).get();
    System.out.println(staged.get());

    carrier.set("schedule");
    System.out.println(scheduler.schedule(report, 1, MILLISECONDS).get());

    pool.shutdown();
    scheduler.shutdown();
  }
}
