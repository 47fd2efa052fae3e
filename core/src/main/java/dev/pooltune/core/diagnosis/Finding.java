package dev.pooltune.core.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One thing that is wrong with a pool: its code, the evidence, the cause and advice. Immutable. */
public final class Finding {
  /** The kinds of finding. Their names are the codes that operators see. */
  enum Code {
    STARVED,
    STUCK,
    SATURATED,
    MAX_UNREACHABLE,
    REJECTING,
    LATE,
    FAILING,
    PERIODIC_TASK_DIED,
    WASTEFUL,
    LEAK;

    /** Whether it is explained by what the workers do, so that they are to be sampled. */
    boolean isAboutWorkers() {
      return compareTo(REJECTING) <= 0;
    }
  }

  final Code kind;
  final Advice advice;

  /** Tells apart the findings of one code that a pool can have at once. */
  private final String subject;

  private final Statement evidence;
  private final List<Statement> cause;

  Finding(Code kind, Statement evidence, List<Statement> cause, Advice advice) {
    this(kind, "", evidence, cause, advice);
  }

  /** A finding whose evidence is its cause, and that no size cures. */
  Finding(Code kind, String subject, Statement evidence, Phrase cure) {
    this(kind, subject, evidence, Collections.emptyList(), Advice.of(cure.of()));
  }

  private Finding(
      Code kind, String subject, Statement evidence, List<Statement> cause, Advice advice) {
    this.kind = kind;
    this.subject = subject;
    this.evidence = evidence;
    this.cause = cause;
    this.advice = advice;
  }

  /** {@code SATURATED}, {@code STUCK} and so on. */
  public String code() {
    return kind.name();
  }

  /** The same for as long as it tells of one trouble. */
  public String key() {
    return subject.isEmpty() ? code() : code() + " " + subject;
  }

  /** Whether its cause and advice are still to come. */
  public boolean awaitsSamples() {
    return advice.statements.stream().anyMatch(statement -> statement.says(Phrase.NOT_SAMPLED_YET));
  }

  /** Whether it is about all the pools of a creation site, and not about one. */
  public boolean isLeak() {
    return kind == Code.LEAK;
  }

  /** Whether both tell of one trouble, whose figures may have changed. */
  boolean isSameTrouble(Finding other) {
    return kind == other.kind && subject.equals(other.subject);
  }

  /** The finding as one line, free of control characters. */
  @Override
  public String toString() {
    List<Statement> all = new ArrayList<>(cause);
    all.add(0, evidence);
    all.addAll(advice.statements);
    return kind + ": " + Statement.sentences(all);
  }
}
