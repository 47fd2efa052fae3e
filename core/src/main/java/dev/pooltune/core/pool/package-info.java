/** One view of a pool, whatever runs it: its gauges, its controls, and a reading of it. */
package dev.pooltune.core.pool;
