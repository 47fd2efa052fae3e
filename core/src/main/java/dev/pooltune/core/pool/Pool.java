package dev.pooltune.core.pool;

/** One view of a pool, whatever runs it. */
public interface Pool extends Gauges, Controls {}
