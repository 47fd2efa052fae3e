package dev.pooltune.agent.client;

import java.io.IOException;
import java.net.MalformedURLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/** The JVM to talk to: a process id, {@code host:port} or a JMX URL. */
public final class Target {
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");
  private static final int HIGHEST_PORT = 65_535;

  private final String text;
  private final @Nullable JMXServiceURL url;

  private Target(String text, @Nullable JMXServiceURL url) {
    this.text = text;
    this.url = url;
  }

  /** Reads a target, or throws {@link IllegalArgumentException} with the forms that it may take. */
  public static Target parse(String text) {
    if (text.matches("\\d+")) {
      return new Target(Integer.toString(parsePid(text)), null);
    }
    if (text.startsWith("service:jmx:")) {
      return remote(text, text);
    }
    if (text.contains("@")) {
      // Not repeated in the message, since it probably holds a password.
      throw new IllegalArgumentException("A target takes no login. Name the user with --user.");
    }
    Matcher address = HOST_AND_PORT.matcher(text);
    if (!address.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a process id, host:port or service:jmx: URL.");
    }
    int port = Integer.parseInt(address.group(1));
    if (port == 0 || port > HIGHEST_PORT) {
      throw new IllegalArgumentException("The port in '" + text + "' is not from 1 to 65535.");
    }
    return remote(text, "service:jmx:rmi:///jndi/rmi://" + text + "/jmxrmi");
  }

  /** Reads a process id. Zero and negative numbers would address whole process groups. */
  public static int parsePid(String text) {
    if (!text.matches("0*[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException("'" + text + "' is not a process id. jps lists them.");
    }
    return Integer.parseInt(text);
  }

  private static Target remote(String text, String url) {
    try {
      return new Target(text, new JMXServiceURL(url));
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException("'" + text + "' is no JMX URL: " + e.getMessage(), e);
    }
  }

  /** The address to connect to. For a process id, this starts the JDK's local connector in it. */
  JMXServiceURL resolve(int timeoutSeconds) throws ClientException {
    if (url != null) {
      return url;
    }
    try (LocalJvm jvm = LocalJvm.attach(Integer.parseInt(text), timeoutSeconds)) {
      return new JMXServiceURL(jvm.startLocalConnector());
    } catch (IOException e) {
      throw new ClientException("The JVM's local connector has no usable address.", e);
    }
  }

  @Override
  public String toString() {
    return url == null ? "process " + text : text;
  }
}
