package dev.pooltune.agent.client;

import java.io.IOException;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import javax.naming.NameNotFoundException;
import javax.net.ssl.SSLException;
import javax.rmi.ssl.SslRMIClientSocketFactory;
import org.jspecify.annotations.Nullable;

/** A JMX connection of our own, on which no step waits longer than a time limit. */
public final class Connection implements AutoCloseable {
  private final JMXConnector connector;
  private final Deadline deadline;

  private Connection(JMXConnector connector, Deadline deadline) {
    this.connector = connector;
    this.deadline = deadline;
  }

  /**
   * Connects.
   *
   * @param login the user and the password, or null to give none
   * @param tlsRegistry whether the target's RMI registry speaks TLS, too
   */
  @SuppressWarnings("BanJNDI") // The operator names the address, as in JConsole.
  public static Connection open(
      Target target, String @Nullable [] login, boolean tlsRegistry, int timeoutSeconds)
      throws ClientException {
    Map<String, Object> environment = new HashMap<>();
    if (login != null) {
      environment.put(JMXConnector.CREDENTIALS, login);
    }
    if (tlsRegistry) {
      environment.put("com.sun.jndi.rmi.factory.socket", new SslRMIClientSocketFactory());
    }
    JMXServiceURL url = target.resolve(timeoutSeconds);
    Deadline deadline = new Deadline(timeoutSeconds);
    try {
      return new Connection(
          deadline.call(
              () -> JMXConnectorFactory.connect(url, environment),
              failure -> explain(target, login != null, failure)),
          deadline);
    } catch (ClientException e) {
      deadline.close();
      throw e;
    }
  }

  public PoolClient client() throws IOException {
    return new PoolClient(connector.getMBeanServerConnection(), deadline);
  }

  private static ClientException explain(Target target, boolean loggedIn, Throwable failure) {
    if (failure instanceof SecurityException) {
      return new ClientException(
          loggedIn
              ? target + " refused the login: " + ClientException.reason(failure)
              : target + " asks for a login. Name the user with --user.",
          failure);
    }
    return new ClientException("Cannot connect to " + target + ": " + cause(failure), failure);
  }

  private static String cause(Throwable failure) {
    Throwable root = ClientException.rootCause(failure);
    String reason = ClientException.reason(failure);
    if (root instanceof UnknownHostException) {
      return "unknown host " + reason + ".";
    } else if (root instanceof TimeoutException) {
      return reason + ". Check the address and any firewall, or raise --timeout.";
    } else if (isCausedByTls(failure)) {
      return "TLS failed ("
          + reason
          + "). Give java a -Djavax.net.ssl.trustStore with the JVM's certificate.";
    } else if (reason.startsWith("non-JRMP server")) {
      return "that port does not speak plain JMX. If its registry uses TLS, add --tls-registry.";
    } else if (root instanceof NameNotFoundException) {
      return "its RMI registry has no JMX connector named " + reason + ".";
    } else if (failure instanceof java.rmi.ConnectException) {
      // The registry answered (its failures come wrapped by JNDI) and named an unreachable address.
      return String.valueOf(failure.getMessage()).split(";", 2)[0]
          + ", the address that it advertises. Start it with -Djava.rmi.server.hostname and"
          + " -Dcom.sun.management.jmxremote.rmi.port set to what you can reach.";
    }
    return reason + ". Check that the JVM runs and serves JMX there.";
  }

  private static boolean isCausedByTls(@Nullable Throwable failure) {
    return failure != null
        && (failure instanceof SSLException || isCausedByTls(failure.getCause()));
  }

  @Override
  public void close() {
    try (Deadline closing = deadline) {
      if (!closing.isOverdue()) {
        closing.call(
            () -> {
              connector.close();
              return true;
            },
            failure -> new ClientException("Cannot disconnect.", failure));
      }
    } catch (ClientException ignored) {
      // The work is done or has failed already, and the target drops idle connections by itself.
    }
  }
}
