package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.PoolClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Drop the changes made to a pool over JMX.",
    footerHeading = Main.EXAMPLES,
    footer = Main.EXAMPLE + "reset 4242 mail")
final class ResetCommand extends TargetCommand {
  @Parameters(index = "1", paramLabel = "POOL", description = POOL_HELP)
  String name = "";

  ResetCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    printMoves(client.reset(client.find(name)));
  }
}
