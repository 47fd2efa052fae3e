package dev.pooltune.it.unusual;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.PoolClass;
import java.util.concurrent.SynchronousQueue;

/** Lets a scenario see that something stays so for as long as pooltune takes to notice things. */
final class Ticks {
  private Ticks() {}

  /** Returns when a task that a custom handler drops now has been counted as rejected. */
  static void awaitAudit() throws Exception {
    Subject control =
        new Subject(() -> PoolClass.PLAIN.create(1, 1, 1, HOURS, new SynchronousQueue<>()));
    control.pool.setRejectedExecutionHandler((task, pool) -> {});
    control.block(2);
    control.await("RejectedTaskCount", 1L);
    control.end();
  }
}
