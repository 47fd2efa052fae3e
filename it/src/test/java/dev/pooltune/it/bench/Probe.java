package dev.pooltune.it.bench;

import dev.pooltune.it.harness.Jdk;
import java.io.IOException;

/** Measures one contender for one round of one row. */
interface Probe extends AutoCloseable {
  interface Factory {
    Probe open(Jdk jdk, Contender contender, Row row) throws IOException, InterruptedException;
  }

  double measure(Row.Case measured) throws IOException;

  @Override
  default void close() {}
}
