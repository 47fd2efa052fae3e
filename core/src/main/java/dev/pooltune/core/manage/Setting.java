package dev.pooltune.core.manage;

/** The values of a pool that can be tuned. */
public enum Setting {
  CORE_POOL_SIZE,
  MAXIMUM_POOL_SIZE,
  KEEP_ALIVE_TIME,
  ALLOW_CORE_THREAD_TIME_OUT,
  QUEUE_CAPACITY,
  REJECTION_POLICY
}
