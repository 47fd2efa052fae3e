package dev.pooltune.agent;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code attach} command and the agent agree on. The agent answers in an agent property.
 * Each command names a property of its own, so that of two at once neither reads the other's.
 *
 * <p>The name travels as a last {@code exclude} option, which any version of the agent accepts: the
 * JVM may already run an older one, and that answers under {@link #SHARED_KEY}.
 */
public final class AttachRequest {
  public static final String SHARED_KEY = "pooltune.attach";

  private static final String MARK = ",exclude=";

  public final String options;
  public final String answerKey;

  private AttachRequest(String options, String answerKey) {
    this.options = options;
    this.answerKey = answerKey;
  }

  public static AttachRequest of(String options) {
    return new AttachRequest(
        options, SHARED_KEY + "." + Long.toHexString(UUID.randomUUID().getLeastSignificantBits()));
  }

  static AttachRequest parse(@Nullable String argument) {
    String text = argument == null ? "" : argument;
    int mark = text.lastIndexOf(MARK + SHARED_KEY + ".");
    return mark < 0
        ? new AttachRequest(text, SHARED_KEY)
        : new AttachRequest(text.substring(0, mark), text.substring(mark + MARK.length()));
  }

  /** The text that the JVM passes to {@code agentmain}. */
  public String argument() {
    return options + MARK + answerKey;
  }
}
