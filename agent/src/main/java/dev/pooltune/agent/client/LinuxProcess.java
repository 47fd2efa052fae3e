package dev.pooltune.agent.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Decides from {@code /proc} whether a process may be attached to.
 *
 * <p>The JDK asks a JVM to open its attach socket by sending SIGQUIT, and most releases do not look
 * first. That signal kills whatever has no handler for it: other programs, a JVM that is still
 * starting, and one started with {@code -Xrs}.
 */
final class LinuxProcess {
  private static final Path SELF = Paths.get("/proc/self");
  private static final int SIGQUIT_BIT = 1 << 2;
  private static final int STARTUP_SECONDS = 3;
  private static final int STARTUP_POLL_MILLIS = 50;

  private final int pid;
  private final Path folder;

  LinuxProcess(int pid) {
    this.pid = pid;
    this.folder = Paths.get("/proc", Integer.toString(pid));
  }

  static boolean isSupported() {
    return Files.exists(SELF.resolve("maps"));
  }

  /** Returns only if attaching cannot harm the process. */
  void checkAttachable() throws ClientException {
    try {
      checkAliveAndOurs();
      awaitReadyJvm();
    } catch (NoSuchFileException e) {
      throw new ClientException("There is no process " + pid + ". jps lists the JVMs.", e);
    } catch (AccessDeniedException e) {
      throw new ClientException(
          "The system forbids looking into process " + pid + ". Use its user and its group.", e);
    } catch (IOException e) {
      throw new ClientException("Cannot examine process " + pid + ": " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClientException("Interrupted.", e);
    }
  }

  private void checkAliveAndOurs() throws IOException, ClientException {
    String process = status(folder, "Tgid")[0];
    if (!process.equals(Integer.toString(pid))) {
      throw new ClientException(pid + " is a thread of process " + process + ". Use that id.");
    }
    String state = status(folder, "State")[0];
    if (state.equals("Z")) {
      throw refusal("has ended.");
    }
    // The real id comes first, then the effective one.
    if (!status(folder, "Uid")[1].equals(status(SELF, "Uid")[1])) {
      String owner = Files.getOwner(folder).getName();
      throw refusal("belongs to another user. Run this command as " + owner + ".");
    }
    if (state.equalsIgnoreCase("T") && hasLoadedJvm()) {
      throw refusal("is stopped and cannot answer. 'kill -CONT " + pid + "' resumes it.");
    }
  }

  private void awaitReadyJvm() throws IOException, ClientException, InterruptedException {
    long end = System.nanoTime() + SECONDS.toNanos(STARTUP_SECONDS);
    while (true) {
      boolean jvm = hasLoadedJvm();
      boolean late = System.nanoTime() - end > 0;
      String program = String.join(" ", status(folder, "Name"));
      // The launcher runs for a moment before it loads the JVM.
      if (!jvm && (late || !program.equals("java"))) {
        throw refusal("(" + program + ") is not a JVM. jps lists the JVMs.");
      }
      if (jvm && isListening()) {
        return;
      }
      if (jvm && hasArgument("-XX:+DisableAttachMechanism")) {
        throw LocalJvm.attachingDisabled(pid);
      }
      if (jvm && catchesQuit()) {
        return;
      }
      if (late) {
        throw refusal(
            "is still starting or runs with -Xrs, so the signal that attaching sends would kill"
                + " it. Try again, or use -javaagent and a JMX port.");
      }
      Thread.sleep(STARTUP_POLL_MILLIS);
    }
  }

  private boolean hasLoadedJvm() throws IOException {
    try (Stream<String> mappings = Files.lines(folder.resolve("maps"), ISO_8859_1)) {
      return mappings.anyMatch(mapping -> mapping.contains("/libjvm.so"));
    }
  }

  /**
   * Whether the attach socket is open, so that no signal will be sent. JDK releases look for it in
   * our {@code /tmp} or in the process's, so it counts only when it is in both.
   */
  private boolean isListening() throws IOException {
    String[] ids = status(folder, "NSpid");
    String innermostId = ids.length == 0 ? Integer.toString(pid) : ids[ids.length - 1];
    return Files.exists(Paths.get("/tmp/.java_pid" + pid))
        && Files.exists(folder.resolve("root/tmp/.java_pid" + innermostId));
  }

  private boolean catchesQuit() throws IOException {
    String[] caught = status(folder, "SigCgt");
    return caught.length > 0
        && (Character.digit(caught[0].charAt(caught[0].length() - 1), 16) & SIGQUIT_BIT) != 0;
  }

  private boolean hasArgument(String argument) throws IOException {
    String commandLine = new String(Files.readAllBytes(folder.resolve("cmdline")), ISO_8859_1);
    return Arrays.asList(commandLine.split("\0")).contains(argument);
  }

  /** The words of one field of a process's status; none if this kernel lacks the field. */
  private static String[] status(Path process, String field) throws IOException {
    for (String line : Files.readAllLines(process.resolve("status"), ISO_8859_1)) {
      if (line.startsWith(field + ":")) {
        return line.substring(field.length() + 1).trim().split("\\s+");
      }
    }
    return new String[0];
  }

  private ClientException refusal(String reason) {
    return new ClientException("Process " + pid + " " + reason);
  }
}
