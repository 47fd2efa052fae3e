package dev.pooltune.core.settings;

/** The values of a pool that can be tuned. */
public enum Setting {
  CORE_POOL_SIZE("corePoolSize"),
  MAXIMUM_POOL_SIZE("maximumPoolSize"),
  KEEP_ALIVE_TIME("keepAliveTime"),
  ALLOW_CORE_THREAD_TIME_OUT("allowCoreThreadTimeOut"),
  QUEUE_CAPACITY("queueCapacity"),
  REJECTION_POLICY("rejectionPolicy");

  private final String key;

  Setting(String key) {
    this.key = key;
  }

  /** The setting's name in the settings file, on the command line and in messages. */
  public String key() {
    return key;
  }
}
