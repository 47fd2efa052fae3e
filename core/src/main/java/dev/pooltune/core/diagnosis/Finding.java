package dev.pooltune.core.diagnosis;

/** One thing that is wrong with a pool: its code, the evidence and what to change. Immutable. */
public final class Finding {
  /** The kinds of finding. Their names are the codes that operators see. */
  enum Code {
    STARVED,
    STUCK,
    SATURATED,
    MAX_UNREACHABLE,
    REJECTING,
    PERIODIC_TASK_DIED,
    LEAK
  }

  private final Code code;
  private final String line;
  private final int evidenceEnd;

  Finding(Code code, String evidence, String remedy) {
    this.code = code;
    this.line = code + ": " + evidence + ". " + remedy;
    this.evidenceEnd = line.length() - remedy.length() - ". ".length();
  }

  /** The same evidence with other advice. */
  Finding withRemedy(String remedy) {
    return new Finding(code, line.substring(line.indexOf(' ') + 1, evidenceEnd), remedy);
  }

  /** {@code SATURATED}, {@code STUCK} and so on. */
  public String code() {
    return code.name();
  }

  /** Whether both tell of one trouble. Its figures may change, but each dead task is its own. */
  boolean isSameTrouble(Finding other) {
    return code == other.code && (code != Code.PERIODIC_TASK_DIED || line.equals(other.line));
  }

  /** The finding as one line, free of control characters. */
  @Override
  public String toString() {
    return line;
  }
}
