package dev.pooltune.core.diagnosis;

import dev.pooltune.core.pool.Gauges;
import java.util.Arrays;
import java.util.List;

/** What to do about a finding, and the size that goes with it. Immutable. */
final class Advice {
  /** Or {@link Gauges#UNKNOWN}. */
  final int size;

  final List<Statement> statements;

  Advice(int size, Statement... statements) {
    this.size = size;
    this.statements = Arrays.asList(statements);
  }

  static Advice of(Statement statement) {
    return new Advice(Gauges.UNKNOWN, statement);
  }

  Advice and(Statement further) {
    Statement[] longer = statements.toArray(new Statement[statements.size() + 1]);
    longer[statements.size()] = further;
    return new Advice(size, longer);
  }
}
