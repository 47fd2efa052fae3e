package dev.pooltune.agent.client;

/** A failure with a message for the operator: the cause and, where there is one, the remedy. */
public class ClientException extends Exception {
  private static final long serialVersionUID = 1L;

  public ClientException(String message) {
    super(message);
  }

  public ClientException(String message, Throwable cause) {
    super(message, cause);
  }

  /** The innermost cause: JMX, RMI and reflection each wrap it in layers that explain nothing. */
  public static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }

  /** The innermost cause's message, or its class name if it has none. */
  public static String reason(Throwable failure) {
    Throwable root = rootCause(failure);
    String message = root.getMessage();
    return message == null ? root.getClass().getSimpleName() : message.trim();
  }
}
