package dev.pooltune.it.hosts;

import static dev.pooltune.it.harness.Patience.await;
import static dev.pooltune.it.hosts.prices.PricesApplication.CONNECTIONS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.hosts.prices.PricesApplication;
import java.awt.Color;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import javax.management.RuntimeMBeanException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.knowm.xchart.AnnotationLine;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * Spring Boot's Tomcat starts at 8 threads, meets a slow service, and then runs out of database
 * connections. It leaves the manual's chart in {@code target/auto-size.png}.
 */
@Tag("slow")
class AutoSizedTomcatIT {
  private static final int PER_SECOND = 100;
  private static final int SLOW_MILLIS = 500;
  private static final int MOST_OPEN_REQUESTS = 400;

  private final ScheduledExecutorService clock = Executors.newScheduledThreadPool(2);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Semaphore openRequests = new Semaphore(MOST_OPEN_REQUESTS);
  private final AtomicInteger failures = new AtomicInteger();
  private final List<Double> seconds = new ArrayList<>();
  private final List<Integer> sizes = new ArrayList<>();
  private final List<Integer> waiting = new ArrayList<>();
  private final XYChart chart =
      new XYChartBuilder().width(900).height(400).xAxisTitle("seconds").build();

  private volatile int serviceMillis = 30;
  private volatile String path = "/price";
  private long startNanos;

  @TempDir Path folder;

  @AfterEach
  void stop() {
    clock.shutdownNow();
    threads.shutdownNow();
  }

  @Test
  void growsForASlowServiceAndComesDownBehindAConnectionPool() throws Exception {
    int port = Launch.freePort();
    try (ServerSocket service = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
        ForkedJvm jvm = start(port, service.getLocalPort())) {
      Future<?> answers = threads.submit(() -> answer(service));
      jvm.awaitLine("serving");
      Loopback server = new Loopback(port);
      server.get("/report");
      for (int warmUp = 0; warmUp < 100; warmUp++) {
        server.get(path);
      }
      try (Jmx jmx = jvm.connect()) {
        String name =
            await()
                .until(
                    () ->
                        jmx.poolNames().stream()
                            .filter(each -> each.startsWith("http-nio-"))
                            .toList(),
                    names -> !names.isEmpty())
                .get(0);
        Jmx.Bean pool = jmx.pool(name);
        Future<?> load =
            clock.scheduleAtFixedRate(() -> request(server), 0, 1000 / PER_SECOND, MILLISECONDS);
        startNanos = System.nanoTime();

        watch(pool, 6, size -> true);
        serviceMillis = SLOW_MILLIS;
        watch(pool, 15, size -> size >= PER_SECOND * SLOW_MILLIS / 1000);
        path = "/report";
        watch(pool, 20, size -> size <= CONNECTIONS * 3 / 2);

        assertThat(load).isNotDone();
        assertThat(answers).isNotDone();
        assertThat(failures).hasValue(0);
        String[] changes = (String[]) pool.invoke("changes");
        assertThat(changes).anyMatch(line -> line.contains("autoSize maximumPoolSize: "));
        System.out.println(String.join("\n", changes) + "\n" + pool.text("Diagnosis"));
        draw();
      }
    }
  }

  private ForkedJvm start(int port, int servicePort) throws IOException {
    Path settings =
        Files.writeString(folder.resolve("pools.properties"), "http-nio-*.autoSize=8..200\n");
    List<Path> libraries =
        Artifacts.dependencies(
            "spring-boot-tomcat",
            "tomcat-embed",
            "jackson-",
            "spring-boot-http-converter",
            "spring-boot-jackson",
            "spring-boot-servlet",
            "spring-boot-web",
            "spring-web",
            "HikariCP",
            "h2-");
    return Launch.on(Jdk.current())
        .remoteJmx()
        .agent("config=" + settings)
        .flags("-Djava.io.tmpdir=" + folder, "-Dservice.port=" + servicePort)
        .startJar(
            Archives.fatJar(folder, PricesApplication.class, libraries),
            "--server.address=" + Loopback.ADDRESS,
            "--server.port=" + port,
            "--server.tomcat.threads.max=8",
            "--server.tomcat.threads.min-spare=8");
  }

  /** The service takes any number of callers, and answers each by hanging up. */
  private Void answer(ServerSocket service) throws IOException {
    while (true) {
      Socket caller = service.accept();
      Future<?> unused =
          clock.schedule(
              () -> {
                caller.close();
                return null;
              },
              serviceMillis,
              MILLISECONDS);
    }
  }

  private void request(Loopback server) {
    if (!openRequests.tryAcquire()) {
      return;
    }
    threads.execute(
        () -> {
          try {
            server.get(path);
          } catch (IOException | InterruptedException | AssertionError e) {
            failures.incrementAndGet();
          } finally {
            openRequests.release();
          }
        });
  }

  /** Records the pool for at least so long, and until its size is as expected. */
  private void watch(Jmx.Bean pool, int leastSeconds, IntPredicate expected) {
    double began = (System.nanoTime() - startNanos) / 1e9;
    if (!seconds.isEmpty()) {
      chart.addAnnotation(new AnnotationLine(began, true, false));
    }
    await()
        .pollInterval(Duration.ofMillis(200))
        // On a busy machine, a pool that is starting threads may not answer in time.
        .ignoreException(RuntimeMBeanException.class)
        .until(
            () -> {
              double now = (System.nanoTime() - startNanos) / 1e9;
              int size = (int) pool.number("MaximumPoolSize");
              waiting.add((int) pool.number("QueueLength"));
              seconds.add(now);
              sizes.add(size);
              return now - began >= leastSeconds && expected.test(size);
            });
  }

  private void draw() throws IOException {
    chart.setTitle(
        "Tomcat at "
            + PER_SECOND
            + " requests a second: a quick service, a slow one, then "
            + CONNECTIONS
            + " connections");
    chart
        .getStyler()
        .setChartBackgroundColor(Color.WHITE)
        .setLegendPosition(Styler.LegendPosition.InsideNW);
    chart.addSeries("MaximumPoolSize", seconds, sizes).setMarker(SeriesMarkers.NONE);
    chart.addSeries("QueueLength", seconds, waiting).setMarker(SeriesMarkers.NONE);
    BitmapEncoder.saveBitmap(
        chart,
        Artifacts.TARGET.resolve("auto-size.png").toString(),
        BitmapEncoder.BitmapFormat.PNG);
  }
}
