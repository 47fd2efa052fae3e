/** What runs inside the measured JVMs: the JMH benchmarks, and the programs whose cost is taken. */
package dev.pooltune.it.bench.fork;
