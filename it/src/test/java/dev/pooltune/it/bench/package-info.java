/**
 * The benchmarks' driver, started by {@code it/bench.sh}: {@code Plan} lists the rows, {@code
 * Bench} has the contenders take turns at them, and {@code Report} judges the results.
 */
package dev.pooltune.it.bench;
