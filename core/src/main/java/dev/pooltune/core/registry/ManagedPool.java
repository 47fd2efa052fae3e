package dev.pooltune.core.registry;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.PoolMonitor;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.history.Totals;
import dev.pooltune.core.incident.Dates;
import dev.pooltune.core.incident.PoolRecord;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.tuning.Change;
import dev.pooltune.core.tuning.Tuning;
import dev.pooltune.core.tuning.Tuning.Step;
import dev.pooltune.core.tuning.TuningRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool under our management: what the application, the operator and each tick do to it.
 *
 * <p>An operator's request that is refused gives an {@link IllegalArgumentException} and changes
 * nothing. One that the pool fails to carry out gives an {@link IllegalStateException}.
 */
public final class ManagedPool {
  /** The application is the one waiting then, and may hold a lock that the reaction needs. */
  private static final int ADMISSION_PATIENCE_SECONDS = 2;

  private final PoolRegistry registry;
  private final Pool view;
  private final PoolEntry entry;
  private final TuningRules rules;
  private final Tuning tuning;
  private final PoolReader reader;
  private final FileFollower follower;
  private volatile boolean admitted;

  // A part of a tick can block in the host's code. Later ticks then skip that part, and so do not
  // tie up one more thread each. These and the fields below are guarded by this.
  private boolean diagnosing;
  private boolean followingSettings;

  // What the monitor was last given.
  private long lastReadingNanos = System.nanoTime();
  private long lastTasks;
  private @Nullable Finding lastLeak;

  private @Nullable PoolMonitor monitor;
  private RunState announcedState = RunState.RUNNING;
  private boolean terminated;

  ManagedPool(PoolRegistry registry, Pool view, Origin origin, @Nullable Object foreignExecutor) {
    this.registry = registry;
    this.view = view;
    entry =
        foreignExecutor == null
            ? new PoolEntry(this, null, origin, registry.collectedQueue())
            : new PoolEntry(foreignExecutor, this, origin, registry.collectedQueue());
    rules = new TuningRules(view, origin.isSingleThreaded(), registry.options().maxThreads());
    tuning = new Tuning(view, rules, initialSettings(view));
    reader = new PoolReader(view, registry.scheduler());
    follower = new FileFollower(registry.settingsFile(), entry, tuning, view);
  }

  public Pool view() {
    return view;
  }

  public PoolEntry entry() {
    return entry;
  }

  public PoolReader reader() {
    return reader;
  }

  /**
   * The values in force, by the caller's reading if it has one. A pool that must be asked and does
   * not answer gives those last seen.
   */
  public Settings settings(@Nullable Reading reading) {
    return heldByPool(reading).with(Setting.AUTO_SIZE, tuning.inForce().autoSize());
  }

  private Settings heldByPool(@Nullable Reading reading) {
    if (reading != null) {
      return reading.settings;
    } else if (view.reportsApplicationSetters()) {
      return view.settings();
    }
    try {
      return reader.ask(view::settings);
    } catch (RuntimeException noAnswer) {
      return tuning.inForce();
    }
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
    if (setting == Setting.AUTO_SIZE) {
      keepSizing();
    }
    return true;
  }

  /** Sends the last notification and withdraws the MBean. Idempotent; never throws. */
  public void terminated() {
    try {
      synchronized (this) {
        terminated = true;
      }
      announceChanges(true);
      endFindingsIfTerminated(entry.listener());
      announceState(RunState.TERMINATED);
      registry.remove(entry);
    } catch (Throwable e) {
      registry.failed(entry, e);
    }
  }

  /** Applies an operator's values, all or none, and returns what moved. */
  public List<Change> change(Overrides request) {
    refuseIfReadOnly();
    readFor(request);
    return carryOut(tuning.change(request));
  }

  /** Drops the changes made over JMX, and returns what moved. */
  public List<Change> reset() {
    refuseIfReadOnly();
    readFor(Overrides.NONE);
    return carryOut(tuning.reset());
  }

  /** Starts the missing core workers, and returns how many. */
  public int prestartCoreThreads() {
    return operate("prestart its core threads", view::prestartCoreThreads);
  }

  public void purge() {
    operate("purge its queue", Executors.callable(view::purge));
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

  /** Made on first use, which a short-lived pool never sees. */
  public synchronized PoolMonitor monitor() {
    if (monitor == null) {
      // Other monitors keep the name's source, so it must be the entry, which holds us weakly.
      Supplier<PoolName> name = entry::name;
      monitor =
          new PoolMonitor(registry.neighbourhood(), name, view, entry.origin().isSingleThreaded());
    }
    return monitor;
  }

  /** The pool's past in the JDK's types; empty if it has done no work. */
  public Map<String, Object> series() {
    PoolRecord record = entry.record;
    return record == null ? Collections.emptyMap() : registry.recorder().watch(record, Dates.now());
  }

  Overrides overrides() {
    return tuning.overrides();
  }

  List<String> fileProblems() {
    return follower.problems();
  }

  SizeRange autoRange() {
    return tuning.autoRange();
  }

  boolean hasAutoSize() {
    return tuning.hasAutoSize();
  }

  /** Carries out a step of automatic sizing that was chosen from this reading. */
  void autoSizes(int size, String reason, Reading reading) {
    tuning.found(reading.settings, reading.nanos);
    react(tuning.autoSizes(size, reason));
    announceChanges(true);
  }

  private void keepSizing() {
    if (tuning.autoRange().isOn()) {
      registry.autoSizing().add(entry);
    }
  }

  /** Applies the settings file, before the pool's first task. */
  void admitted() {
    followFileAtOnce();
    admitted = true;
  }

  private void followFileAtOnce() {
    Step step = follower.follow();
    if (step == null) {
      return;
    }
    // A pool under construction has no worker to wake, and its subclass is not ready for calls.
    if (entry.isForeign()) {
      reactBriefly(step);
    }
    announceChanges(registry.settingsFile().isNews(name()));
  }

  /** Called once a second on a runner, even while an earlier call is blocked. */
  void tick(@Nullable Finding leak) {
    if (needsNoReading(leak)) {
      // The application may still write the pool's fields, which only the view's tick notices.
      reader.tickWithoutReading();
      if (tuning.awaitsShorterQueue()) {
        tuning.queueLengthIs(0);
      }
      tune();
      return;
    }
    Reading reading = null;
    try {
      reading = reader.tick();
    } catch (Throwable e) {
      registry.failed(entry, e);
    }
    if (reading != null && reading.runState == RunState.TERMINATED) {
      terminated();
      return;
    }
    if (reading != null) {
      announceState(reading.runState);
      entry.workerSeen(reading.workerThreadName);
      tuning.found(reading.settings, reading.nanos);
      if (tuning.awaitsShorterQueue()) {
        tuning.queueLengthIs(reading.queueLength);
      }
    }
    tune();
    // A reading that was held up for a whole tick is no longer true.
    boolean fresh = reading != null && System.nanoTime() - reading.nanos < PoolRegistry.TICK_NANOS;
    if (entry.isListed()) {
      diagnose(fresh ? reading : null, leak);
    }
  }

  /** Called on a runner. */
  void fileChanged() {
    readSettings(() -> reader.visit(view::settings));
    tune();
  }

  /** Brings the pool in line with its overrides and the settings file. */
  private void tune() {
    synchronized (this) {
      if (followingSettings) {
        return;
      }
      followingSettings = true;
    }
    try {
      react(tuning.reconcile());
      react(follower.follow());
      announceChanges(true);
    } catch (Throwable e) {
      registry.failed(entry, e);
    } finally {
      synchronized (this) {
        followingSettings = false;
      }
    }
  }

  /** Tells the tuning what it needs to judge an operator's request. */
  private void readFor(Overrides request) {
    readSettings(() -> reader.ask(view::settings));
    if (tuning.dependsOnQueueLength(request, follower.lines())) {
      tuning.queueLengthIs(reader.ask(view::queueLength));
    }
  }

  /** A change must be judged by what the application has set since the last tick. */
  private void readSettings(Callable<Settings> source) {
    if (!view.reportsApplicationSetters()) {
      long nowNanos = System.nanoTime();
      try {
        tuning.found(source.call(), nowNanos);
      } catch (Exception | LinkageError noAnswer) {
        // The values last seen will do. If the pool takes no write either, the operator hears.
      }
    }
  }

  /** Leaked pools come by the thousand, and a reading of one that stays idle tells nothing new. */
  @SuppressWarnings("ReferenceEquality") // A leak is the same object while it reads the same.
  private boolean needsNoReading(@Nullable Finding leak) {
    long tasks = reader.tasksIfIdle();
    if (tasks < 0 || !entry.isListed()) {
      return tasks >= 0;
    }
    PoolRecord record = entry.record;
    synchronized (this) {
      return tasks == lastTasks
          && (record == null || !record.hasIncident())
          && leak == lastLeak
          && !diagnosing
          && (monitor == null || monitor.tickIdle(System.nanoTime()));
    }
  }

  /** The reading is null if the pool has thrown, or is blocked: see {@link #reader}. */
  private void diagnose(@Nullable Reading reading, @Nullable Finding leak) {
    PoolListener listener = entry.listener();
    synchronized (this) {
      boolean overtaken = reading != null && reading.nanos - lastReadingNanos < 0;
      if (diagnosing || terminated || overtaken) {
        return;
      }
      diagnosing = true;
      lastReadingNanos = reading == null ? lastReadingNanos : reading.nanos;
      lastLeak = leak;
      lastTasks = reading == null ? Pool.UNKNOWN : reading.completed + reading.rejected;
    }
    try {
      if (reading != null) {
        monitor().sizedWithin(tuning.autoRange());
        monitor().tick(reading, leak, listener);
      } else {
        monitor().tickUnanswered(reader.blockedNanos(), listener);
      }
      record(reading);
    } catch (Throwable e) {
      registry.failed(entry, e);
    } finally {
      synchronized (this) {
        diagnosing = false;
      }
      endFindingsIfTerminated(listener);
    }
  }

  /**
   * If a diagnosis is under way it may yet begin a finding, so its thread is the one to end them.
   * Thus a listener hears of each finding's end, and after its beginning.
   */
  private void endFindingsIfTerminated(PoolListener listener) {
    PoolMonitor finished;
    synchronized (this) {
      finished = terminated && !diagnosing ? monitor : null;
    }
    if (finished != null) {
      finished.close(listener);
    }
  }

  private void record(@Nullable Reading reading) {
    PoolMonitor current = monitor();
    List<Finding> findings = new ArrayList<>(current.findings());
    findings.removeIf(Finding::isLeak);
    long nowNanos = reading == null ? System.nanoTime() : reading.nanos;
    PoolRecord record = entry.record;
    if (record == null) {
      if (findings.isEmpty() && (reading == null || new Totals(0).isIdleUntil(reading))) {
        return;
      }
      record = registry.recorder().add(name(), nowNanos);
      entry.record = record;
    }
    if (entry.hasEnded()) {
      // Whoever ended it may have come too early to see the record.
      registry.recorder().end(record, nowNanos);
    } else {
      registry.recorder().tick(record, reading, findings, current::recentProfile, nowNanos);
    }
  }

  /** Has the pool act on a change that is stored. Returns what went wrong, or null. */
  private @Nullable String react(@Nullable Step step) {
    if (step == null) {
      return null;
    }
    try {
      TuningThread.call(view.submitter(), Executors.callable(() -> tuning.react(step)));
      return null;
    } catch (IllegalStateException e) {
      registry.options().log().warn(name() + ": failed to act on a change: " + e.getMessage());
      return e.getMessage();
    }
  }

  private void reactBriefly(Step step) {
    FutureTask<@Nullable String> reaction = new FutureTask<>(() -> react(step));
    registry.scheduler().execute(reaction);
    try {
      reaction.get(ADMISSION_PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      registry.failed(entry, e);
    }
  }

  private List<Change> carryOut(@Nullable Step step) {
    if (step == null) {
      return Collections.emptyList();
    }
    String failure = react(step);
    announceChanges(true);
    if (failure != null) {
      throw new IllegalStateException(
          "The values are stored, but the pool failed to act on them: "
              + failure
              + ". reset() drops them.");
    }
    return step.changes;
  }

  private <T> T operate(String action, Callable<T> operation) {
    refuseIfReadOnly();
    try {
      return TuningThread.call(view.submitter(), operation);
    } catch (IllegalStateException e) {
      throw new IllegalStateException("The pool failed to " + action + ": " + e.getMessage(), e);
    }
  }

  private void refuseIfReadOnly() {
    if (registry.options().readOnly()) {
      throw new IllegalArgumentException(
          "The agent runs with readOnly=true, so nothing can be changed over JMX."
              + " Use the settings file, or restart without that option.");
    }
  }

  /** Tells the log, the listener and automatic sizing. */
  private void announceChanges(boolean logged) {
    keepSizing();
    for (Change change : tuning.takeUnannouncedChanges()) {
      if (logged && isForTheLog(change)) {
        String line = name() + ": " + change.summary() + " (" + change.source() + ")";
        registry.options().log().info(line);
      }
      entry.listener().settingChanged(change);
      // How a pool is set up, by its application or at once by the file, is no event in its life.
      if (entry.record != null || (admitted && change.source() != Change.Source.APPLICATION)) {
        registry.recorder().changed(name(), entry.record, change, System.nanoTime());
      }
    }
  }

  private boolean isForTheLog(Change change) {
    return change.source() == Change.Source.AUTO
        ? registry.autoSizing().mayLogStep()
        : change.source() != Change.Source.APPLICATION;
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
    entry.listener().runStateChanged(before, state);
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
}
