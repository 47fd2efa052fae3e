package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Connection;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.Target;
import dev.pooltune.core.support.HostText;
import java.io.Console;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that connects to a JVM over JMX. */
@SuppressWarnings("NullAway.Init") // picocli sets the parameters.
abstract class TargetCommand implements Callable<Integer> {
  private static final String PASSWORD_VARIABLE = "POOLTUNE_PASSWORD";
  static final String HOW_TO_GIVE_A_PASSWORD =
      "Set "
          + PASSWORD_VARIABLE
          + ", or run in a terminal to be asked. No option takes a password.";
  static final String POOL_HELP = "The pool's name or its threads', as 'list' prints them.";

  final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description =
          "A process id, host:port or JMX URL. A process id starts the JDK's local JMX connector in"
              + " that JVM, as JConsole does.")
  Target target;

  @Option(
      names = {"-u", "--user"},
      paramLabel = "NAME",
      description =
          "The JMX user. The password is asked for, or read from " + PASSWORD_VARIABLE + ".")
  @Nullable String user;

  @Option(
      names = "--tls-registry",
      description = "For a JVM with com.sun.management.jmxremote.registry.ssl=true.")
  boolean tlsRegistry;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = PositiveNumber.class,
      description = "How long to wait for each answer (default: ${DEFAULT-VALUE}).")
  int timeoutSeconds = 10;

  TargetCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  abstract void run(PoolClient client) throws ClientException;

  @Override
  public final Integer call() throws ClientException, IOException {
    String[] login = user == null ? null : new String[] {user, password(user)};
    try (Connection connection = Connection.open(target, login, tlsRegistry, timeoutSeconds)) {
      run(connection.client());
      terminal.out().flush();
    }
    return ExitCode.OK;
  }

  private static String password(String user) throws ClientException {
    String fromEnvironment = System.getenv(PASSWORD_VARIABLE);
    if (fromEnvironment != null) {
      return fromEnvironment;
    }
    Console console = Terminal.console();
    char[] typed = console == null ? null : console.readPassword("Password for %s: ", user);
    if (typed == null) {
      throw new ClientException("No password for " + user + ". " + HOW_TO_GIVE_A_PASSWORD);
    }
    return new String(typed);
  }

  static void sleepASecond() throws ClientException {
    try {
      TimeUnit.SECONDS.sleep(1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClientException("Interrupted.", e);
    }
  }

  /** Prints the values that a change moved. */
  void printMoves(List<String> moves) {
    moves.forEach(move -> terminal.out().println(HostText.oneLine(move)));
    if (moves.isEmpty()) {
      terminal.out().println("No value changed.");
    }
  }
}
