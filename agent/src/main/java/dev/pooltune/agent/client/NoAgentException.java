package dev.pooltune.agent.client;

/** The JVM answers, but does not run the agent. */
public final class NoAgentException extends ClientException {
  private static final long serialVersionUID = 1L;

  NoAgentException(String pid) {
    super(
        "This JVM does not run the pooltune agent. Load it with 'java -jar pooltune-agent.jar attach "
            + pid
            + "' on the JVM's machine, or start the JVM with -javaagent:pooltune-agent.jar.");
  }
}
