package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.PoolSnapshot;
import java.io.PrintWriter;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Keep that table on the screen, refreshing. q quits.",
    footerHeading = Main.EXAMPLES,
    footer = {Main.EXAMPLE + "top 4242", Main.EXAMPLE + "top 4242 -i 10 -n 6 > pools.log"})
final class TopCommand extends TargetCommand {
  /** The summary and the table's header. */
  private static final int HEADING_ROWS = 2;

  @Option(
      names = {"-i", "--interval"},
      paramLabel = "SECONDS",
      converter = PositiveNumber.class,
      description = "The time between refreshes (default: ${DEFAULT-VALUE}).")
  int intervalSeconds = 2;

  @Option(
      names = {"-n", "--count"},
      paramLabel = "N",
      converter = PositiveNumber.class,
      description = "Print N whole tables, one after another, and stop.")
  int count = Integer.MAX_VALUE;

  TopCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    try {
      if (terminal.interactive && count == Integer.MAX_VALUE) {
        refreshInPlace(client);
      } else {
        printInSequence(client);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void refreshInPlace(PoolClient client) throws ClientException, InterruptedException {
    List<PoolSnapshot> pools = client.pools();
    try (Screen screen = Screen.open(terminal.out())) {
      while (true) {
        screen.measure();
        screen.draw(fitted(pools, screen.columns(), screen.rows()));
        if (screen.awaitQuit(intervalSeconds)) {
          return;
        }
        pools = client.pools();
      }
    }
  }

  private List<String> fitted(List<PoolSnapshot> pools, int columns, int rows) {
    int room = Math.max(1, rows - HEADING_ROWS);
    int shown = pools.size() <= room ? pools.size() : room - 1;
    List<String> lines = new ArrayList<>();
    lines.add(summary(pools) + "  (q quits)");
    lines.addAll(new TextTable(pools.subList(0, shown)).fitTo(columns).render(terminal));
    if (shown < pools.size()) {
      lines.add("... and " + (pools.size() - shown) + " more");
    }
    return lines;
  }

  private void printInSequence(PoolClient client) throws ClientException, InterruptedException {
    PrintWriter out = terminal.out();
    for (int printed = 1; ; printed++) {
      List<PoolSnapshot> pools = client.pools();
      out.println(summary(pools));
      new TextTable(pools).render(terminal).forEach(out::println);
      if (out.checkError() || printed == count) {
        return;
      }
      TimeUnit.SECONDS.sleep(intervalSeconds);
      out.println();
    }
  }

  private String summary(List<PoolSnapshot> pools) {
    String time =
        LocalTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("HH:mm:ss"));
    return time + "  " + PoolSnapshot.summarize(pools) + " in " + target;
  }
}
