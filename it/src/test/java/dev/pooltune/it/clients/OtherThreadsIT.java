package dev.pooltune.it.clients;

import static dev.pooltune.it.clients.Cli.PATIENT;
import static dev.pooltune.it.clients.Cli.failure;
import static dev.pooltune.it.clients.Cli.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.ForkedJvm.Result;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The threads that are in no pool, and the pools that are not named after their threads. */
@Tag("slow")
class OtherThreadsIT {
  private static final String POOL = "OtherThreadsIT.Broker.startup";

  @Test
  void threadsOutsidePoolsAreCountedListedAndProfiled() throws Exception {
    try (ForkedJvm broker = start()) {
      String address = "127.0.0.1:" + broker.jmxPort();

      Result list = run("list", address, PATIENT);
      assertThat(list.err()).matches("\\d+ more threads are in no pool. --all lists them.\\R");
      assertThat(list.out().lines().map(line -> line.split(" +").length).distinct()).hasSize(1);

      String[] tables = run("list", address, "--all", PATIENT).cleanOutput().split("\\R\\R", -1);
      assertThat(tables[0]).containsPattern(POOL + " .* log\\?cleaner-\\*");
      assertThat(tables[1])
          .containsPattern("(?m)^ +3 +\\d+% +\\S+  node-\\*-handler-\\*$")
          .contains("main")
          .doesNotContain("cleaner");

      assertThat(run("why", address, "node-1-handler-2", "-s1", PATIENT).cleanOutput())
          .contains(
              "node-*-handler-*: 3 threads in no pool", "sleeping in OtherThreadsIT.Broker.handle");
      assertThat(failure(run("why", address, "node", PATIENT))).contains("No pool is named 'node'");
      try (Jmx jmx = broker.connect()) {
        assertThat(jmx.poolNames()).containsExactly(POOL, POOL + "-2", POOL + "-3");
      }
    }
  }

  @Test
  void aPoolAnswersToItsThreadsNameButNoGlobFindsItThatWay(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("pools.properties");
    Files.writeString(file, "log\\ cleaner.corePoolSize=5\nfetch*.corePoolSize=7\n");
    try (ForkedJvm broker = start("config=" + file);
        Jmx jmx = broker.connect()) {
      String address = "127.0.0.1:" + broker.jmxPort();

      Patience.await().until(() -> jmx.pool(POOL).number("CorePoolSize") == 5);
      assertThat((String[]) jmx.agent().get("SettingsFileUnmatchedNames"))
          .containsExactly("fetch*");
      assertThat(jmx.pool(POOL + "-2").number("CorePoolSize")).isEqualTo(2);

      run("set", address, "log?cleaner-*", "corePoolSize=6", PATIENT).cleanOutput();
      assertThat(jmx.pool(POOL).number("CorePoolSize")).isEqualTo(6);
      assertThat(failure(run("reset", address, "fetcher", PATIENT)))
          .contains("2 pools have threads named 'fetcher'", POOL + "-3");
    }
  }

  private static ForkedJvm start(String... options) {
    ForkedJvm broker =
        Launch.on(Jdk.current())
            .agent(options)
            .remoteJmx()
            .classPath(List.of(Artifacts.TEST_CLASSES))
            .start(Broker.class);
    broker.awaitLine("ready");
    return broker;
  }

  /** Names its threads in code, so that no factory shows a prefix. */
  public static final class Broker {
    private Broker() {}

    public static void main(String[] arguments) throws IOException {
      for (String threads : List.of("log cleaner-0", "fetcher-0", "fetcher-1")) {
        startup(threads.toCharArray());
      }
      for (int handler = 0; handler < 3; handler++) {
        new Thread(Broker::handle, "node-1-handler-" + handler).start();
      }
      System.out.println("ready");
      System.exit(System.in.read());
    }

    private static void startup(char[] name) {
      Executors.newScheduledThreadPool(2, work -> new Thread(work, new String(name)))
          .execute(() -> {});
    }

    private static void handle() {
      while (true) {
        LockSupport.parkNanos(1_000_000_000);
      }
    }
  }
}
