package dev.pooltune.it.contract;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** The JDK's rejection policies and some that applications write. */
enum HandlerChoice {
  ABORT,
  CALLER_RUNS,
  DISCARD,
  DISCARD_OLDEST,
  THROWS_AN_ERROR,
  OFFERS_AGAIN;

  RejectedExecutionHandler create() {
    switch (this) {
      case ABORT:
        return new ThreadPoolExecutor.AbortPolicy();
      case CALLER_RUNS:
        return new ThreadPoolExecutor.CallerRunsPolicy();
      case DISCARD:
        return new ThreadPoolExecutor.DiscardPolicy();
      case DISCARD_OLDEST:
        return new ThreadPoolExecutor.DiscardOldestPolicy();
      case THROWS_AN_ERROR:
        return (task, pool) -> {
          throw new LinkageError("from the handler");
        };
      case OFFERS_AGAIN:
        return (task, pool) -> {
          if (pool.isShutdown() || !pool.getQueue().offer(task)) {
            throw new RejectedExecutionException("still no room for " + task);
          }
        };
    }
    throw new AssertionError(this);
  }
}
