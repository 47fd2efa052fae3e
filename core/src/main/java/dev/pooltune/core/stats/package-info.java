/** Exact counters and sampled timings, taken without wrapping any task. */
package dev.pooltune.core.stats;
