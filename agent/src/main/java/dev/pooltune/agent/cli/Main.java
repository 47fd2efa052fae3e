package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Lines;
import dev.pooltune.agent.client.Target;
import dev.pooltune.core.support.HostText;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the command line. */
@Command(
    name = "pooltune",
    customSynopsis = Main.LAUNCH + " COMMAND [ARGUMENTS]",
    description = "Inspect and tune the thread pools of a running JVM.",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "TARGET is a process id, host:port or a JMX URL. A process id starts the JDK's",
      "local JMX connector in that JVM, as JConsole does.",
      "",
      "Examples:",
      Main.EXAMPLE + "attach 4242",
      Main.EXAMPLE + "list 4242",
      Main.EXAMPLE + "why 4242",
      Main.EXAMPLE + "show app.example.com:9010 mail --user admin",
      Main.EXAMPLE + "set 4242 mail corePoolSize=16",
      Main.EXAMPLE + "set --help",
      "",
      "Exit status: 0 done, 1 failed, 2 wrong usage."
    })
public final class Main {
  static final String LAUNCH = "java -jar pooltune-agent.jar";
  static final String EXAMPLE = "  " + LAUNCH + " ";
  static final String EXAMPLES = "%nExamples:%n";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] arguments) {
    // Loading converters that no option uses would take a tenth of the time of a short command.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    Terminal terminal = Terminal.standard();
    CommandLine commandLine = new CommandLine(new Main());
    commandLine
        .getCommandSpec()
        .version("pooltune " + Main.class.getPackage().getImplementationVersion());
    commandsFor(arguments, terminal).forEach(commandLine::addSubcommand);
    for (CommandLine command : commandLine.getSubcommands().values()) {
      command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
    }
    commandLine
        .registerConverter(Target.class, Main::parseTarget)
        .setExpandAtFiles(false)
        .setOut(terminal.out())
        .setErr(terminal.err())
        .setColorScheme(Help.defaultColorScheme(terminal.colour ? Help.Ansi.ON : Help.Ansi.OFF))
        .setParameterExceptionHandler(Main::reportUsage)
        .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, terminal));
    int status = commandLine.execute(arguments);
    // Usually the reader has left, as 'head' does, which is worth no message. This also flushes.
    boolean outputLost = terminal.out().checkError();
    // RMI may have left threads behind.
    System.exit(outputLost ? ExitCode.SOFTWARE : status);
  }

  /** Just the command that is asked for, if there is one: picocli is slow to read each. */
  private static Map<String, Object> commandsFor(String[] arguments, Terminal terminal) {
    Map<String, Object> commands = new LinkedHashMap<>();
    commands.put("list", new ListCommand(terminal));
    commands.put("top", new TopCommand(terminal));
    commands.put("why", new WhyCommand(terminal));
    commands.put("show", new ShowCommand(terminal));
    commands.put("incidents", new IncidentsCommand(terminal));
    commands.put("report", new ReportCommand(terminal));
    commands.put("set", new SetCommand(terminal));
    commands.put("reset", new ResetCommand(terminal));
    commands.put("export", new ExportCommand(terminal));
    commands.put("attach", new AttachCommand(terminal));
    if (arguments.length > 0 && commands.containsKey(arguments[0])) {
      commands.keySet().removeIf(name -> !name.equals(arguments[0]));
    }
    return commands;
  }

  /** Has picocli report the parser's {@link IllegalArgumentException} in the parser's own words. */
  private static Target parseTarget(String text) {
    try {
      return Target.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  private static int reportUsage(ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    if (arguments.length == 0) {
      command.usage(err, Help.Ansi.OFF);
      return ExitCode.USAGE;
    }
    if (Arrays.stream(arguments).anyMatch(word -> word.startsWith("--pass") || word.equals("-p"))) {
      // picocli's message would repeat the password.
      err.println("pooltune: " + TargetCommand.HOW_TO_GIVE_A_PASSWORD);
    } else {
      Throwable cause = mistake.getCause();
      Throwable worded = cause instanceof TypeConversionException ? cause : mistake;
      err.println("pooltune: " + HostText.oneLine(String.valueOf(worded.getMessage())));
      UnmatchedArgumentException.printSuggestions(mistake, err);
    }
    String name = command.getParent() == null ? "" : " " + command.getCommandName();
    err.println("Try '" + LAUNCH + name + " --help'.");
    return ExitCode.USAGE;
  }

  private static int report(Exception failure, Terminal terminal) {
    String message =
        failure instanceof ClientException ? String.valueOf(failure.getMessage()) : "" + failure;
    terminal.err().println("pooltune: " + String.join(" ", Lines.of(message)));
    return ExitCode.SOFTWARE;
  }
}
