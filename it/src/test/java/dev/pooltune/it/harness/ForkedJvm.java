package dev.pooltune.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A running child process. Closing it kills it. */
public final class ForkedJvm implements AutoCloseable {
  private static final Pattern FINDING =
      Pattern.compile(
          "pooltune: (.*: [A-Z_]+ (began|began again|ended) at |Too many findings ).*\\R?");

  private final Process process;
  private final Path out;
  private final Path err;
  private final int jmxPort;

  /** How a process ended. */
  public record Result(int status, String out, String err) {
    /** Asserts a zero status and an empty standard error, and returns standard output. */
    public String cleanOutput() {
      assertThat(status).as("exit status of %s", this).isZero();
      assertThat(err).as("standard error").isEmpty();
      return out;
    }

    /**
     * As {@link #cleanOutput}, for {@code list}, which counts the other threads on standard error.
     */
    public String listOutput() {
      return new Result(status, out, err.replaceFirst("\\d+ more threads are in no pool.*\\R", ""))
          .cleanOutput();
    }
  }

  public ForkedJvm(ProcessBuilder builder, int jmxPort) {
    this.jmxPort = jmxPort;
    try {
      Path folder = Files.createDirectories(Artifacts.TARGET.resolve("forks"));
      out = Files.createTempFile(folder, "jvm", ".out");
      err = Files.createTempFile(folder, "jvm", ".err");
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  /** The port that {@link Launch#remoteJmx} chose. */
  public int jmxPort() {
    return jmxPort;
  }

  /** Connects over remote JMX. Wait for a line from the program first. */
  public Jmx connect() throws IOException {
    return new Jmx(jmxPort);
  }

  public String out() {
    return read(out);
  }

  /** Standard error without the {@link #findings}, which a slow machine can cause in any host. */
  public String err() {
    return FINDING.matcher(read(err)).replaceAll("");
  }

  /** The lines of standard error in which the agent says that findings began or ended. */
  public List<String> findings() {
    return FINDING.matcher(read(err)).results().map(line -> line.group().strip()).toList();
  }

  /** Writes a line to the program's standard input. */
  public void send(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Waits for the first whole line of standard output that contains the text, and returns it. */
  public String awaitLine(String text) {
    Patience.await().until(() -> !process.isAlive() || lineWith(text).isPresent());
    return lineWith(text)
        .orElseThrow(() -> new AssertionError("No '" + text + "' in:\n" + out() + err()));
  }

  /** Closes the program's standard input, and waits for it to exit by itself. */
  public Result finish() throws IOException {
    try {
      process.getOutputStream().close();
      Patience.await().alias("exit of the JVM that writes " + out).until(() -> !process.isAlive());
      return new Result(process.exitValue(), out(), err());
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  private Optional<String> lineWith(String text) {
    String written = out();
    String wholeLines = written.substring(0, written.lastIndexOf('\n') + 1);
    return wholeLines.lines().filter(line -> line.contains(text)).findFirst();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
