package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Lines;
import dev.pooltune.agent.client.PoolClient;
import picocli.CommandLine.Command;

@Command(
    description = "Print the live changes as a settings file.",
    footerHeading = Main.EXAMPLES,
    footer = Main.EXAMPLE + "export 4242 > pools.properties")
final class ExportCommand extends TargetCommand {
  ExportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    Lines.of(client.exportSettings()).forEach(terminal.out()::println);
    if (terminal.out().checkError()) {
      throw new ClientException("Cannot write the settings to standard output.");
    }
  }
}
