package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Lines;
import dev.pooltune.agent.client.Listing;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.PoolDetails;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.support.HostText;
import java.io.PrintWriter;
import java.util.EnumMap;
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

  /** The stacks come last: if a slow JVM runs out of time on them, the rest is still printed. */
  @Override
  void run(PoolClient client) throws ClientException {
    String objectName = client.find(name);
    PoolDetails details = client.details(objectName);
    Map<Listing, List<String>> listings = new EnumMap<>(Listing.class);
    try {
      for (Listing listing : Listing.values()) {
        listings.put(listing, client.list(objectName, listing));
      }
    } finally {
      if (json) {
        printJson(details, listings);
      } else {
        print(details, listings);
      }
      terminal.out().flush();
    }
  }

  private void printJson(PoolDetails details, Map<Listing, List<String>> listings) {
    Map<String, Object> values = new LinkedHashMap<>(details.pool().values());
    listings.forEach((listing, entries) -> values.put(listing.attribute(), entries));
    values.put("Changes", details.changes());
    Json.print(values, terminal.out());
  }

  private void print(PoolDetails details, Map<Listing, List<String>> listings) {
    PrintWriter out = terminal.out();
    PoolSnapshot pool = details.pool();
    out.println(terminal.bold(HostText.oneLine(pool.name())));
    for (String finding : Lines.of(pool.text("Diagnosis"))) {
      out.println(INDENT + (pool.isTroubled() ? terminal.alarming(finding) : finding));
    }
    printSection("Attributes", details.attributeLines());
    printSection("Changes", details.changes());
    listings.forEach(
        (listing, entries) -> printSection(listing.title(), listing.forPeople(entries)));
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
