package dev.pooltune.it.bench;

import dev.pooltune.it.bench.fork.Fork;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;

/** Has a running {@link Fork} take the measurements. */
final class ForkProbe implements Probe {
  final ForkedJvm jvm;
  private final Contender contender;
  private int requests;

  ForkProbe(Contender contender, Launch launch) {
    this.contender = contender;
    jvm =
        launch
            .flags("-Djmh.ignoreLock=true", "-Djmh.blackhole.autoDetect=false")
            .classPath(
                Artifacts.dependencies("").stream()
                    .filter(entry -> !entry.startsWith(Artifacts.TARGET.getParent().getParent()))
                    .toList())
            .start(Fork.class);
    jvm.awaitLine("ready");
  }

  @Override
  public double measure(Row.Case measured) throws IOException {
    return ask(measured.request());
  }

  /** Of two words with the same key, the later holds. */
  double ask(String request) throws IOException {
    int id = ++requests;
    jvm.send("id=" + id + " library=" + contender.library + " " + request);
    String prefix = "answer " + id + ": ";
    return Double.parseDouble(jvm.awaitLine(prefix).substring(prefix.length()));
  }

  @Override
  public void close() {
    jvm.close();
  }
}
