package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.PoolSnapshot;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print a table of all pools, troubled ones first.",
    footerHeading = Main.EXAMPLES,
    footer = {Main.EXAMPLE + "list 4242", Main.EXAMPLE + "list app.example.com:9010 --json"})
final class ListCommand extends TargetCommand {
  @Option(names = "--json", description = "Print an array with each pool's name and attributes.")
  boolean json;

  ListCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    List<PoolSnapshot> pools = client.pools();
    if (json) {
      Json.print(pools.stream().map(PoolSnapshot::values).toArray(), terminal.out());
    } else {
      new TextTable(pools).render(terminal).forEach(terminal.out()::println);
    }
  }
}
