package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Fields;
import dev.pooltune.agent.client.PoolClient;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    description = "Print an HTML page of the incidents and each pool's last day.",
    footerHeading = Main.EXAMPLES,
    footer = Main.EXAMPLE + "report 4242 > report.html")
final class ReportCommand extends TargetCommand {
  ReportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    Fields history = client.history();
    Map<Object, Object> data = new LinkedHashMap<>(history.values());
    data.put("jvm", client.jvmName());
    data.put("pools", client.allSeries(history));
    ReportPage.print(data, terminal.out());
    if (terminal.out().checkError()) {
      throw new ClientException("Cannot write the report to standard output.");
    }
  }
}
