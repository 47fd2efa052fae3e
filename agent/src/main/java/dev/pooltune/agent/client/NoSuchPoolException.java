package dev.pooltune.agent.client;

/** No pool answers to a name. */
public final class NoSuchPoolException extends ClientException {
  private static final long serialVersionUID = 1;

  NoSuchPoolException(String message) {
    super(message);
  }
}
