package dev.pooltune.agent.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pooltune.agent.AttachRequest;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A JVM on this machine, reached through the JDK's attach mechanism. */
public final class LocalJvm implements AutoCloseable {
  /** HotSpot hangs up without a word on a longer {@code jar=options}. */
  private static final int MAX_REQUEST_BYTES = 1024;

  /** Lets the JDK's own time limit end first, so that it removes its handshake file. */
  private static final int GRACE_SECONDS = 3;

  private final int pid;
  private final Deadline deadline;
  private final AttachApi.Machine machine;

  private LocalJvm(int pid, Deadline deadline, AttachApi api) throws ClientException {
    this.pid = pid;
    this.deadline = deadline;
    this.machine = call(() -> attachIfHarmless(api, pid));
  }

  /** Attaches, after making sure that the process is a JVM that will survive it. */
  public static LocalJvm attach(int pid, int timeoutSeconds) throws ClientException {
    System.setProperty(
        "sun.tools.attach.attachTimeout", Long.toString(TimeUnit.SECONDS.toMillis(timeoutSeconds)));
    AttachApi api = AttachApi.load();
    Deadline deadline = new Deadline(timeoutSeconds + GRACE_SECONDS);
    try {
      return new LocalJvm(pid, deadline, api);
    } catch (ClientException e) {
      deadline.close();
      throw e;
    }
  }

  private static AttachApi.Machine attachIfHarmless(AttachApi api, int pid)
      throws ClientException, ReflectiveOperationException {
    if (LinuxProcess.isSupported()) {
      new LinuxProcess(pid).checkAttachable();
    } else if (!api.lists(pid)) {
      throw new ClientException(
          "Process " + pid + " is not a JVM of yours that allows attaching. jps lists the JVMs.");
    }
    return api.attach(pid);
  }

  /** Starts the JDK's local JMX connector unless it runs already, and returns its address. */
  String startLocalConnector() throws ClientException {
    return call(() -> (String) machine.invoke("startLocalManagementAgent"));
  }

  /** Loads the agent, and returns what it reports: {@code ok N}, {@code already N} or an error. */
  public String loadAgent(Path jar, String options) throws ClientException {
    AttachRequest request = AttachRequest.of(options);
    if ((jar + "=" + request.argument()).getBytes(UTF_8).length > MAX_REQUEST_BYTES) {
      throw new ClientException(
          "A JVM takes about 980 bytes at most for the jar's path and the options. Shorten them.");
    }
    if (jar.toString().contains("=")) {
      throw new ClientException("A JVM cannot load " + jar + ". Move it to a path without '='.");
    }
    return call(
        () -> {
          try {
            machine.invoke("loadAgent", jar.toString(), request.argument());
          } catch (InvocationTargetException e) {
            if (!isMisreadReply(ClientException.reason(e))) {
              throw explainLoading(jar, e);
            }
          }
          Properties answers = (Properties) machine.invoke("getAgentProperties");
          String outcome =
              answers.getProperty(request.answerKey, answers.getProperty(AttachRequest.SHARED_KEY));
          if (outcome == null) {
            throw notLoaded(jar);
          }
          return outcome;
        });
  }

  /** JDK 8 and later releases word the reply differently, and take each other's for a failure. */
  private static boolean isMisreadReply(String reason) {
    return reason.equals("0") || reason.endsWith(": 0") || reason.startsWith("Non-numeric value");
  }

  private ClientException explainLoading(Path jar, Throwable failure) {
    String reason = ClientException.reason(failure);
    if (reason.contains("EnableDynamicAgentLoading")) {
      return new ClientException(
          "Process "
              + pid
              + " forbids loading agents. Restart it with -XX:+EnableDynamicAgentLoading, or with"
              + " -javaagent.",
          failure);
    }
    boolean unexplained =
        reason.equals("Failed to load agent library") || reason.startsWith("Agent JAR not found");
    return unexplained ? notLoaded(jar) : explain(failure);
  }

  /** JDK 8's attach API drops the target's explanation, so this names both likely causes. */
  private ClientException notLoaded(Path jar) {
    return new ClientException(
        "Process "
            + pid
            + " did not load "
            + jar
            + ". It must be able to read the jar at that path, and not run with"
            + " -XX:-EnableDynamicAgentLoading.");
  }

  private <T> T call(Callable<T> call) throws ClientException {
    return deadline.call(call, this::explain);
  }

  private ClientException explain(Throwable failure) {
    String reason = ClientException.reason(failure);
    return reason.contains("does not support the attach mechanism")
        ? attachingDisabled(pid)
        : new ClientException("Cannot attach to process " + pid + ": " + reason, failure);
  }

  static ClientException attachingDisabled(int pid) {
    return new ClientException(
        "Process "
            + pid
            + " has attaching disabled. Restart it without -XX:+DisableAttachMechanism, or use"
            + " -javaagent and a JMX port.");
  }

  @Override
  public void close() throws ClientException {
    try {
      machine.invoke("detach");
    } catch (ReflectiveOperationException e) {
      throw explain(e);
    } finally {
      deadline.close();
    }
  }
}
