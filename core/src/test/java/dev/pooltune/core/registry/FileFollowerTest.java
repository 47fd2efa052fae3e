package dev.pooltune.core.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.support.StandardError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFollowerTest {
  @Test
  void aVetoedLineIsTriedAtEachTickAndReportedOnce(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("pools"), "web.maximumPoolSize=8");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    PoolRegistry registry = new PoolRegistry(Options.parse("log=warn,config=" + file, false));
    registry.settingsFile().load();
    FakePool view = FakePool.fixed(2);
    view.reports = false;
    view.veto = wanted -> "Not now.";

    try (StandardError err = new StandardError()) {
      ManagedPool pool = registry.addForeign(view, view, Origin.named("web"));
      pool.tick(null);
      assertThat(view.writes).isEmpty();
      assertThat(pool.fileProblems())
          .containsExactly(file + ": pool web: web.maximumPoolSize=8 is skipped. Not now.");

      view.veto = wanted -> null;
      pool.tick(null);
      assertThat(view.settings.maximumPoolSize()).isEqualTo(8);
      assertThat(pool.fileProblems()).isEmpty();
      assertThat(err.lines()).hasSize(1);
      pool.terminated();
    }
  }
}
