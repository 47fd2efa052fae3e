package dev.pooltune.core.registry;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.FindingListener;
import dev.pooltune.core.diagnosis.PoolMonitor;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.tuning.Change;
import dev.pooltune.core.tuning.Tuning;
import dev.pooltune.core.tuning.Tuning.Step;
import dev.pooltune.core.tuning.TuningRules;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool under our management: what the application, the operator and our thread do to it.
 *
 * <p>An operator's request that is refused gives an {@link IllegalArgumentException} and changes
 * nothing. One that the pool fails to carry out gives an {@link IllegalStateException}.
 */
public final class ManagedPool {
  private final PoolRegistry registry;
  private final Pool view;
  private final PoolEntry entry;
  private final TuningRules rules;
  private final Tuning tuning;
  private final Reactions reactions;
  private final FileFollower follower;

  /** 1 while our thread is in this pool's code, so that a successor does not block there too. */
  private final AtomicInteger visited = new AtomicInteger();

  private volatile long visitStartedNanos;
  private @Nullable PoolMonitor monitor;
  private RunState announcedState = RunState.RUNNING;

  ManagedPool(PoolRegistry registry, Pool view, Origin origin, @Nullable Object foreignExecutor) {
    this.registry = registry;
    this.view = view;
    entry =
        foreignExecutor == null
            ? new PoolEntry(this, null, origin, registry.collectedQueue())
            : new PoolEntry(foreignExecutor, this, origin, registry.collectedQueue());
    rules = new TuningRules(view, origin.isSingleThreaded(), registry.options().maxThreads());
    tuning = new Tuning(view, rules, initialSettings(view));
    reactions = new Reactions(view, tuning, entry, registry);
    follower = new FileFollower(registry.settingsFile(), entry, tuning, view);
  }

  public Pool view() {
    return view;
  }

  public PoolEntry entry() {
    return entry;
  }

  public String name() {
    return entry.name().toString();
  }

  /**
   * Records a call of one of the application's own setters, and stores the resulting settings. The
   * caller then does what the JDK would do about that one setting.
   *
   * @return false, with nothing changed, if the JDK's rules refuse the value
   */
  public boolean applicationSets(Setting setting, Object value) {
    if (value.equals(RejectionPolicy.DISCARD_OLDEST) && overrides().has(Setting.QUEUE_CAPACITY)) {
      tuning.queueLengthIs(view.queueLength());
    }
    Step step = tuning.applicationSets(setting, value);
    if (step == null) {
      return false;
    }
    if (!step.before.with(setting, step.after.get(setting)).equals(step.after)) {
      view.react(step.before);
    }
    return true;
  }

  /** Sends the last notification and withdraws the MBean. Idempotent; never throws. */
  public void terminated() {
    try {
      announceChanges(true);
      endFindings();
      announceState(RunState.TERMINATED);
      registry.remove(entry);
    } catch (Throwable e) {
      registry.failed(entry, e);
    }
  }

  /** Applies an operator's values, all or none, and returns what moved. */
  public List<Change> change(Overrides request) {
    refuseIfReadOnly();
    follower.measureQueueFor(request);
    return carryOut(tuning.change(request));
  }

  /** Drops the changes made over JMX, and returns what moved. */
  public List<Change> reset() {
    refuseIfReadOnly();
    follower.measureQueueFor(Overrides.NONE);
    return carryOut(tuning.reset());
  }

  /** Starts the missing core workers, and returns how many. */
  public int prestartCoreThreads() {
    return operate("prestart its core threads", view::prestartCoreThreads);
  }

  public void purge() {
    operate(
        "purge its queue",
        () -> {
          view.purge();
          return 0;
        });
  }

  /** Whether an operator could ever change the setting. */
  public boolean isWritable(Setting setting) {
    return !registry.options().readOnly() && rules.whyFixed(setting) == null;
  }

  /** The last 100 changes, oldest first. */
  public List<Change> changes() {
    return tuning.changes();
  }

  /** A line for each overridden value, with its source and the application's own. */
  public List<String> describeOverrides() {
    return tuning.describeOverrides();
  }

  /** A glob for the names of the pool's threads. */
  public String threadNamePattern() {
    return entry.origin().threadPattern(view.workerThreadName());
  }

  /** Made on first use, which a short-lived pool never sees. */
  public synchronized PoolMonitor monitor() {
    if (monitor == null) {
      monitor = new PoolMonitor(view, entry.origin().isSingleThreaded());
    }
    return monitor;
  }

  /** Fails where a read would hang: a scraper takes one pool after another, and would show none. */
  public void refuseIfBlocking() {
    if (isBlocking()) {
      throw new IllegalStateException("The pool or its queue does not answer. See a thread dump.");
    }
  }

  /** Whether the pool's own code has kept our thread for a while, and would block a reader too. */
  boolean isBlocking() {
    return visited.get() != 0
        && System.nanoTime() - visitStartedNanos > Housekeeper.STUCK_NANOS / 5;
  }

  Overrides overrides() {
    return tuning.overrides();
  }

  List<String> fileProblems() {
    return follower.problems();
  }

  /** Applies the settings file, before the pool's first task. */
  void admitted() {
    Step step = follower.follow();
    if (step != null) {
      reactions.runAtAdmission(step);
      announceChanges(registry.settingsFile().isNews(name()));
    }
  }

  void fileChanged() {
    if (beginVisit()) {
      try {
        followFile();
      } catch (Throwable e) {
        registry.failed(entry, e);
      } finally {
        visited.set(0);
      }
    }
  }

  void tick(long nowNanos, @Nullable Finding leak) {
    if (!beginVisit()) {
      return;
    }
    try {
      RunState state = view.runState();
      if (state == RunState.TERMINATED) {
        terminated();
        return;
      }
      announceState(state);
      view.tick();
      if (tuning.awaitsShorterQueue()) {
        tuning.queueLengthIs(view.queueLength());
      }
      reactions.start(tuning.reconcile());
      followFile();
      if (entry.isListed()) {
        Publication shown = entry.publication();
        monitor().tick(nowNanos, leak, shown == null ? Unheard.INSTANCE : shown);
      }
    } catch (Throwable e) {
      registry.failed(entry, e);
    } finally {
      visited.set(0);
    }
  }

  private boolean beginVisit() {
    if (visited.get() == 0) {
      visitStartedNanos = System.nanoTime();
    }
    return visited.compareAndSet(0, 1);
  }

  private void followFile() {
    reactions.start(follower.follow());
    announceChanges(true);
  }

  private List<Change> carryOut(@Nullable Step step) {
    if (step == null) {
      return Collections.emptyList();
    }
    String failure = reactions.run(step);
    announceChanges(true);
    if (failure != null) {
      throw new IllegalStateException(
          "The values are stored, but the pool failed to act on them: "
              + failure
              + ". reset() drops them.");
    }
    return step.changes;
  }

  private int operate(String action, IntSupplier operation) {
    refuseIfReadOnly();
    return reactions.call(action, operation);
  }

  private void refuseIfReadOnly() {
    if (registry.options().readOnly()) {
      throw new IllegalArgumentException(
          "The agent runs with readOnly=true, so nothing can be changed over JMX."
              + " Use the settings file, or restart without that option.");
    }
  }

  private void announceChanges(boolean logged) {
    for (Change change : tuning.takeUnannouncedChanges()) {
      if (logged && change.source() != Change.Source.APPLICATION) {
        String line = name() + ": " + change.summary() + " (" + change.source() + ")";
        registry.options().log().info(line);
      }
      Publication shown = entry.publication();
      if (shown != null) {
        shown.settingChanged(change);
      }
    }
  }

  private void endFindings() {
    PoolMonitor watching;
    synchronized (this) {
      watching = monitor;
    }
    Publication shown = entry.publication();
    if (watching != null && shown != null) {
      watching.close(shown);
    }
  }

  private void announceState(RunState state) {
    RunState before;
    synchronized (this) {
      before = announcedState;
      if (state.code() <= before.code()) {
        return;
      }
      announcedState = state;
    }
    registry.shutDown(entry);
    Publication shown = entry.publication();
    if (shown != null) {
      shown.runStateChanged(before, state);
    }
  }

  private static Settings initialSettings(Pool view) {
    try {
      return view.settings();
    } catch (RuntimeException | LinkageError e) {
      // Adding a pool never fails. If the view recovers, the next tick finds the real values.
      int unknown = Pool.UNKNOWN;
      return new Settings(unknown, unknown, unknown, false, unknown, RejectionPolicy.ABORT);
    }
  }

  /** Hears of findings while there is no MBean server. */
  private enum Unheard implements FindingListener {
    INSTANCE;

    @Override
    public void began(Finding finding) {}

    @Override
    public void ended(Finding finding) {}
  }
}
