package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Lines;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.PoolDetails;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.support.HostText;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print everything about one pool: diagnosis, attributes, tasks.",
    footerHeading = Main.EXAMPLES,
    footer = {Main.EXAMPLE + "show 4242 mail", Main.EXAMPLE + "show 4242 mail --json"})
final class ShowCommand extends TargetCommand {
  private static final String INDENT = "  ";

  @Parameters(index = "1", paramLabel = "POOL", description = POOL_HELP)
  String name = "";

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  ShowCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    PoolDetails details = client.details(client.find(name), /* withTasks= */ true);
    if (json) {
      Map<String, Object> values = new LinkedHashMap<>(details.pool().values());
      values.put("RunningTasks", details.runningTasks());
      values.put("QueuedTasks", details.queuedTasks());
      values.put("Changes", details.changes());
      Json.print(values, terminal.out());
    } else {
      print(details);
    }
  }

  private void print(PoolDetails details) {
    PrintWriter out = terminal.out();
    PoolSnapshot pool = details.pool();
    out.println(terminal.bold(HostText.oneLine(pool.name())));
    for (String finding : Lines.of(pool.text("Diagnosis"))) {
      out.println(INDENT + (pool.isTroubled() ? terminal.alarming(finding) : finding));
    }
    printSection("Attributes", details.attributeLines());
    printSection("Changes", details.changes());
    printSection("Queued tasks", details.queuedTasks());
    printSection("Running tasks", details.runningTasks());
  }

  private void printSection(String title, List<String> entries) {
    PrintWriter out = terminal.out();
    out.println();
    out.println(terminal.bold(title));
    if (entries.isEmpty()) {
      out.println(INDENT + "none");
    } else {
      Lines.of(String.join("\n", entries)).forEach(line -> out.println(INDENT + line));
    }
  }
}
