package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.LocalJvm;
import dev.pooltune.agent.client.Target;
import dev.pooltune.core.registry.Options;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = {
      "Load the agent into a running JVM, with no restart.",
      "Pools that exist keep the JDK's engine, and can be watched and tuned. A JVM of release 21 or"
          + " later prints a warning of its own about the agent."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      Main.EXAMPLE + "attach 4242",
      Main.EXAMPLE + "attach 4242 mode=swap,config=pools.properties"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the specification.
final class AttachCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec CommandSpec specification;

  @Parameters(index = "0", paramLabel = "PID", description = "The process id; jps lists them.")
  String pidText = "";

  @Parameters(
      index = "1..*",
      paramLabel = "KEY=VALUE",
      description =
          "The agent's options. The default is mode=observe; with mode=swap, pools made later run on"
              + " pooltune's engine.")
  List<String> optionWords = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = PositiveNumber.class,
      description = "How long to wait for the JVM (default: ${DEFAULT-VALUE}).")
  int timeoutSeconds = 30;

  AttachCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws ClientException, URISyntaxException {
    int pid;
    String options;
    try {
      pid = Target.parsePid(pidText);
      options = withAbsoluteConfig(String.join(",", optionWords));
      Options.parse(options, true);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(specification.commandLine(), e.getMessage(), e);
    }
    Path jar = Paths.get(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (LocalJvm jvm = LocalJvm.attach(pid, timeoutSeconds)) {
      report(pid, jvm.loadAgent(jar, options), !options.isEmpty());
    }
    return ExitCode.OK;
  }

  /** The target would resolve a relative path against its own working directory. */
  private String withAbsoluteConfig(String options) {
    StringJoiner resolved = new StringJoiner(",");
    for (String option : options.split(",", -1)) {
      String[] pair = option.split("=", 2);
      boolean namesFile =
          pair.length == 2
              && pair[0].trim().equalsIgnoreCase("config")
              && !pair[1].trim().isEmpty();
      resolved.add(namesFile ? "config=" + settingsFile(pair[1].trim()) : option);
    }
    return resolved.toString();
  }

  /** The agent reports a missing file too, but on the target's standard error. */
  private Path settingsFile(String name) {
    Path file = Paths.get(name).toAbsolutePath();
    if (!Files.exists(file)) {
      terminal.err().println("pooltune: " + file + " does not exist. It applies once it does.");
    }
    return file;
  }

  private void report(int pid, String outcome, boolean hadOptions) throws ClientException {
    PrintWriter out = terminal.out();
    String detail = outcome.substring(outcome.indexOf(' ') + 1);
    if (outcome.startsWith("ok ")) {
      String pools = Formats.pools(Integer.parseInt(detail));
      out.println("Attached to process " + pid + " and found " + pools + ".");
    } else if (outcome.startsWith("already ")) {
      String pools = Formats.pools(Integer.parseInt(detail));
      String ignored = hadOptions ? " It keeps the options that it has." : "";
      out.println("The agent already runs in process " + pid + ", with " + pools + "." + ignored);
    } else {
      throw new ClientException("The agent did not start in process " + pid + ": " + detail);
    }
  }
}
