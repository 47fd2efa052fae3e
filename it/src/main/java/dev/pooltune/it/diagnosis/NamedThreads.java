package dev.pooltune.it.diagnosis;

import java.util.concurrent.ThreadFactory;

/** Gives a pool its name, and keeps planned failures off standard error. */
final class NamedThreads implements ThreadFactory {
  private final String namePrefix;

  NamedThreads(String namePrefix) {
    this.namePrefix = namePrefix;
  }

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker);
    thread.setName(namePrefix + thread.getId());
    thread.setUncaughtExceptionHandler((dying, planned) -> {});
    return thread;
  }
}
