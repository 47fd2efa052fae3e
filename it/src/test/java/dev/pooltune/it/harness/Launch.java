package dev.pooltune.it.harness;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the command line of a forked JVM. Flags keep the order in which they were added. */
public final class Launch {
  private final ProcessBuilder process = new ProcessBuilder();
  private final List<String> command = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>(List.of(Artifacts.PROGRAMS));
  private int jmxPort;

  private Launch(Jdk jdk) {
    command.add(jdk.tool("java"));
    // The JVM announces these on standard error, which many tests expect to be empty.
    process.environment().remove("JAVA_TOOL_OPTIONS");
    process.environment().remove("JDK_JAVA_OPTIONS");
  }

  public static Launch on(Jdk jdk) {
    return new Launch(jdk);
  }

  /** Adds the packaged agent, with options such as {@code "mode=observe"}. */
  public Launch agent(String... options) {
    String suffix = options.length == 0 ? "" : "=" + String.join(",", options);
    return flags("-javaagent:" + Artifacts.AGENT_JAR + suffix);
  }

  public Launch flags(String... flags) {
    command.addAll(List.of(flags));
    return this;
  }

  /** Adds to the class path, which starts with {@link Artifacts#PROGRAMS}. */
  public Launch classPath(List<Path> entries) {
    classPath.addAll(entries);
    return this;
  }

  public Launch environment(String name, String value) {
    process.environment().put(name, value);
    return this;
  }

  /** Has the JDK serve remote JMX on a free loopback port, without passwords. */
  public Launch remoteJmx() {
    jmxPort = freePort();
    return flags(
        "-Dcom.sun.management.jmxremote.port=" + jmxPort,
        "-Dcom.sun.management.jmxremote.rmi.port=" + jmxPort,
        "-Dcom.sun.management.jmxremote.host=127.0.0.1",
        "-Djava.rmi.server.hostname=127.0.0.1",
        "-Dcom.sun.management.jmxremote.authenticate=false",
        "-Dcom.sun.management.jmxremote.ssl=false");
  }

  public ForkedJvm start(Class<?> main, String... arguments) {
    flags("-cp", classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    return flags(main.getName()).startWith(arguments);
  }

  public ForkedJvm startJar(Path jar, String... arguments) {
    return flags("-jar", jar.toString()).startWith(arguments);
  }

  /** Starts the JVM with these last words on its command line. */
  public ForkedJvm startWith(String... words) {
    flags(words);
    return new ForkedJvm(process.command(command), jmxPort);
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
