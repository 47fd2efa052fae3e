package dev.pooltune.core.registry;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.support.HostText;
import dev.pooltune.core.tuning.Tuning;
import dev.pooltune.core.tuning.Tuning.Step;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs whatever may start a pool's workers, each time on a thread that is fit to be their parent.
 */
final class Reactions {
  /** The application is the one waiting then, and may hold a lock that the reaction needs. */
  private static final long ADMISSION_PATIENCE_NANOS = StandIn.PATIENCE_NANOS / 5;

  private final Pool view;
  private final Tuning tuning;
  private final PoolEntry entry;
  private final PoolRegistry registry;

  Reactions(Pool view, Tuning tuning, PoolEntry entry, PoolRegistry registry) {
    this.view = view;
    this.tuning = tuning;
    this.entry = entry;
    this.registry = registry;
  }

  /** Has the pool react, and does not wait. */
  void start(@Nullable Step step) {
    if (step != null) {
      registry.housekeeper().submit(new Reaction(step));
    }
  }

  /** Has the pool react. Returns what went wrong, or null. */
  @Nullable String run(Step step) {
    return registry.housekeeper().complete(new Reaction(step), StandIn.PATIENCE_NANOS);
  }

  /** A pool under construction has no worker to wake, and its subclass is not ready for calls. */
  void runAtAdmission(Step step) {
    if (entry.isForeign()) {
      registry.housekeeper().complete(new Reaction(step), ADMISSION_PATIENCE_NANOS);
    } else {
      tuning.reacted(step);
    }
  }

  /** Runs an operation of the pool's, and returns its result. */
  int call(String action, IntSupplier operation) {
    AtomicInteger result = new AtomicInteger();
    StandIn standIn =
        new StandIn(view.submitter()) {
          @Override
          void work() {
            result.set(operation.getAsInt());
          }
        };
    String failure = registry.housekeeper().complete(standIn, StandIn.PATIENCE_NANOS);
    if (failure != null) {
      throw new IllegalStateException("The pool failed to " + action + ": " + failure);
    }
    return result.get();
  }

  private final class Reaction extends StandIn {
    private final Step step;

    Reaction(Step step) {
      super(view.submitter());
      this.step = step;
    }

    @Override
    void work() {
      view.react(step.before);
    }

    @Override
    void ended(@Nullable Throwable thrown) {
      tuning.reacted(step);
      if (thrown != null) {
        String cause = HostText.describe(thrown);
        registry.options().log().warn(entry.name() + ": failed to act on a change: " + cause);
      }
    }
  }
}
