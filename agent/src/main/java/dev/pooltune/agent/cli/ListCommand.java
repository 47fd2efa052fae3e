package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.agent.client.ThreadGroupSnapshot;
import dev.pooltune.core.support.HostText;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print a table of all pools, troubled ones first.",
    footerHeading = Main.EXAMPLES,
    footer = {Main.EXAMPLE + "list 4242 --all", Main.EXAMPLE + "list app.example.com:9010 --json"})
final class ListCommand extends TargetCommand {
  private static final String GROUP_ROW = "%7s  %4s  %8s  %s";

  @Option(names = "--json", description = "Print an array with each pool's name and attributes.")
  boolean json;

  @Option(
      names = {"-a", "--all"},
      description =
          "Also list the threads that are in no pool, by name, with their use of the CPU.")
  boolean all;

  ListCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    if (json && all) {
      throw new ClientException("--json prints only pools. Use it without --all.");
    }
    List<PoolSnapshot> pools = client.pools();
    if (json) {
      Json.print(pools.stream().map(PoolSnapshot::values).toArray(), terminal.out());
      return;
    }
    new TextTable(pools).render(terminal).forEach(terminal.out()::println);
    terminal.out().flush();
    List<ThreadGroupSnapshot> groups = client.otherThreads();
    if (all) {
      printGroups(groups, client);
    } else if (!groups.isEmpty()) {
      // Not on standard output, where each line is a row to a script.
      int threads = groups.stream().mapToInt(group -> group.threads).sum();
      terminal.err().println(threads + " more threads are in no pool. --all lists them.");
    }
  }

  /** The busiest first, by what they used during one second. */
  private void printGroups(List<ThreadGroupSnapshot> before, PoolClient client)
      throws ClientException {
    if (before.isEmpty()) {
      throw new ClientException("--all needs an agent of this release in that JVM.");
    }
    long startNanos = System.nanoTime();
    sleepASecond();
    List<ThreadGroupSnapshot> groups = client.otherThreads();
    double millis = (System.nanoTime() - startNanos) / 1e6;
    Map<String, Double> earlier = new HashMap<>();
    before.forEach(group -> earlier.put(group.name, group.cpuMillis));
    // A thread that has ended meanwhile takes its time with it.
    ToDoubleFunction<ThreadGroupSnapshot> share =
        group -> Math.max(0, group.cpuMillis - earlier.getOrDefault(group.name, 0.0)) / millis;
    groups.sort(Comparator.comparingDouble(share).reversed());
    terminal.out().println();
    terminal
        .out()
        .println(
            terminal.bold(String.format(GROUP_ROW, "THREADS", "CPU", "CPU-TIME", "IN-NO-POOL")));
    for (ThreadGroupSnapshot group : groups) {
      terminal
          .out()
          .println(
              String.format(
                  GROUP_ROW,
                  group.threads,
                  Formats.percent(share.applyAsDouble(group)),
                  Formats.duration(group.cpuMillis),
                  HostText.oneLine(group.name)));
    }
  }
}
