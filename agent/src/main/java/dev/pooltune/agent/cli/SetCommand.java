package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.core.settings.Setting;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
    description = "Change a pool's settings, all or none, and print old and new.",
    footerHeading = Main.EXAMPLES,
    footer = {
      Main.EXAMPLE + "set 4242 mail corePoolSize=16 queueCapacity=500",
      Main.EXAMPLE + "set 4242 mail keepAliveTime=30s"
    })
final class SetCommand extends TargetCommand {
  @Parameters(index = "1", paramLabel = "POOL", description = POOL_HELP)
  String name = "";

  @Parameters(
      index = "2..*",
      arity = "1..*",
      paramLabel = "KEY=VALUE",
      description = "As in the settings file: ${COMPLETION-CANDIDATES}.",
      completionCandidates = Keys.class,
      converter = Pair.class)
  List<String> pairs = new ArrayList<>();

  SetCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    printMoves(client.apply(client.find(name), pairs));
  }

  /** Lists the keys in the help. */
  static final class Keys implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Setting.keys().iterator();
    }
  }

  /** Checks only the shape. The pool judges keys and values. */
  static final class Pair implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      if (!text.matches("\\s*\\w[^=\\r\\n]*=.*")) {
        throw new TypeConversionException(
            "'" + text + "' is not KEY=VALUE, as in corePoolSize=16.");
      }
      return text;
    }
  }
}
