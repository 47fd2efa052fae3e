package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static com.google.common.util.concurrent.Uninterruptibles.putUninterruptibly;
import static dev.pooltune.it.incidents.Incident.Threads.CANNOT_HELP;
import static dev.pooltune.it.incidents.Incident.Threads.HELP;
import static java.util.concurrent.Executors.newFixedThreadPool;

import com.google.common.util.concurrent.RateLimiter;
import dev.pooltune.it.incidents.Shop.Checkout;
import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Reports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;

/** Less usual ways to wait. */
final class Oddities {
  private static final CountDownLatch BOTH_INITIALIZING = new CountDownLatch(2);

  private Oddities() {}

  @Incident(code = "SATURATED", cause = "full queue", threads = CANNOT_HELP)
  static void nextStageIsSlow(Stage stage) {
    BlockingQueue<String> outbox = new ArrayBlockingQueue<>(4);
    stage.repeat(10, outbox::poll);
    stage.send(30, newFixedThreadPool(6, stage.threads()), () -> putUninterruptibly(outbox, ""));
  }

  @Incident(code = "SATURATED", cause = "rate limiter", threads = CANNOT_HELP)
  static void rateLimiter(Stage stage) {
    RateLimiter limiter = RateLimiter.create(10);
    stage.send(30, newFixedThreadPool(6, stage.threads()), () -> limiter.acquire());
  }

  @Incident(
      code = "SATURATED",
      cause = {"network", "Oddities.fetch"},
      threads = HELP)
  static void jdkHttpClient(Stage stage) {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    HttpRequest request = HttpRequest.newBuilder(URI.create(new Backend(300).url())).build();
    stage.send(25, newFixedThreadPool(3, stage.threads()), () -> fetch(client, request));
  }

  @Incident(code = "SATURATED", cause = "child process", threads = HELP)
  static void childProcesses(Stage stage) {
    stage.send(10, newFixedThreadPool(2, stage.threads()), Oddities::convert);
  }

  @Incident(
      code = "SATURATED",
      cause = {"lock", "Reports.renderPdf"},
      threads = CANNOT_HELP)
  static void cacheLoadsOneKey(Stage stage) {
    Map<String, String> cache = new ConcurrentHashMap<>();
    Runnable refresh =
        () ->
            cache.compute(
                "prices",
                (key, old) -> {
                  new Reports(100).renderPdf();
                  return key;
                });
    stage.send(30, newFixedThreadPool(8, stage.threads()), refresh);
  }

  @Incident(code = "SATURATED", cause = "future", threads = CANNOT_HELP, waitsOn = "middle")
  static void chainOfThreePools(Stage stage) {
    Checkout last =
        new Checkout(newFixedThreadPool(2, stage.threads("last")), new Mailer(200)::send);
    ExecutorService middle = newFixedThreadPool(6, stage.threads("middle"));
    stage.send(
        30,
        newFixedThreadPool(16, stage.threads()),
        () -> CompletableFuture.runAsync(last::complete, middle).join());
  }

  @Incident(code = "STARVED", cause = "future", withinSeconds = 45, waitsOn = "other")
  static void twoPoolsWaitForEachOther(Stage stage) {
    ExecutorService pool = newFixedThreadPool(2, stage.threads());
    Checkout back = new Checkout(pool, new Mailer(1)::send);
    Checkout there = new Checkout(newFixedThreadPool(2, stage.threads("other")), back::complete);
    for (int task = 0; task < 4; task++) {
      pool.execute(there::complete);
    }
  }

  @Incident(code = "STUCK", cause = "initializ", withinSeconds = 45)
  static void classesInitializeEachOther(Stage stage) {
    ExecutorService pool = newFixedThreadPool(4, stage.threads());
    stage.send(5, pool, new Mailer(5)::send);
    pool.execute(Rates::load);
    pool.execute(Taxes::load);
  }

  @Healthy
  static void retriesWithBackOff(Stage stage) {
    ExecutorService pool = newFixedThreadPool(3, stage.threads());
    stage.send(5, pool, new Mailer(5)::send);
    Backend backend = new Backend(50);
    pool.execute(
        () -> {
          for (int seconds = 1; seconds < 64; seconds *= 2) {
            backend.call();
            stage.pass(seconds);
          }
        });
  }

  private static void fetch(HttpClient client, HttpRequest request) {
    try {
      client.send(request, HttpResponse.BodyHandlers.discarding());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void convert() {
    try {
      new ProcessBuilder("sleep", "0.5").start().waitFor();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void meetTheOther() {
    BOTH_INITIALIZING.countDown();
    awaitUninterruptibly(BOTH_INITIALIZING);
  }

  private static final class Rates {
    static {
      meetTheOther();
      Taxes.load();
    }

    static void load() {}
  }

  private static final class Taxes {
    static {
      meetTheOther();
      Rates.load();
    }

    static void load() {}
  }
}
