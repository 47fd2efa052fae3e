package dev.pooltune.agent.virtual;

import dev.pooltune.agent.jdk.NewPools;
import dev.pooltune.core.registry.PoolRegistry;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Gives the carriers their row, from a thread of ours. Nothing of ours may run on a carrier, where
 * it could wait for a virtual thread that needs that carrier.
 */
final class CarrierSearch implements Runnable, BooleanSupplier {
  private final PoolRegistry registry;

  /** Until the first search, they may be older than the agent. */
  private volatile boolean searched;

  private volatile boolean expected;
  private volatile boolean found;

  CarrierSearch(PoolRegistry registry) {
    this.registry = registry;
    registry.scheduler().repeat(this, PoolRegistry.TICK_NANOS, this);
  }

  /** A virtual thread has been made. */
  void expectCarriers() {
    expected = true;
  }

  @Override
  public boolean getAsBoolean() {
    return !found && (expected || !searched);
  }

  @Override
  public void run() {
    searched = true;
    List<Thread> carriers = CarrierPool.carriers();
    found = !carriers.isEmpty();
    if (found) {
      CarrierPool view = new CarrierPool(carriers.get(0));
      if (!NewPools.skips(registry, registry.options().log(), view.origin())) {
        registry.addForeign(view.scheduler(), view, view.origin());
      }
    }
  }
}
