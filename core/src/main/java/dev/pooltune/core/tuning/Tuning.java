package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.AUTO_SIZE;
import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;

import dev.pooltune.core.pool.Controls;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.settings.file.PoolLines;
import dev.pooltune.core.tuning.Change.Source;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one pool. Every change, from any source, is judged here. A setting is written
 * only while an override decides it, and once more when that ends.
 *
 * <p>Its monitor is the tuning lock. Nothing under it blocks or runs the host's code. So it never
 * reads the pool, but is told ({@link #found}, {@link #queueLengthIs}); and a change returns a
 * {@link Step}, which the caller passes to {@link #react} on a thread that may start workers.
 */
public final class Tuning {
  private static final Setting[] SETTINGS = Setting.values();

  private final Controls controls;
  private final TuningRules rules;
  private final ChangeHistory history;

  /** Null for a pool that reports the application's setters. */
  private final @Nullable SetterCalls setters;

  /** All but the automatic size. */
  private Layers layers;

  /** The same with that size on top, if there is one. */
  private Layers allLayers;

  /** Null until the pool is first given an autoSize. */
  private @Nullable AutoLayer auto;

  private FileLayer file = FileLayer.NONE;
  private Settings inForce;
  private int queueLength;

  /** What the pool was last given, or has been found with since, for each overridden setting. */
  private Overrides imposed = Overrides.NONE;

  /** A change that is decided, and to which the pool has yet to react. */
  public static final class Step {
    public final Settings before;
    public final Settings after;
    public final List<Change> changes;

    private Step(Settings before, Settings after, List<Change> changes) {
      this.before = before;
      this.after = after;
      this.changes = changes;
    }
  }

  public Tuning(Controls controls, TuningRules rules, Settings initial) {
    this.controls = controls;
    this.rules = rules;
    history = new ChangeHistory(initial);
    setters = controls.reportsApplicationSetters() ? null : new SetterCalls(controls, initial);
    layers = new Layers(initial);
    allLayers = layers;
    inForce = initial;
  }

  /** Takes and stores a reported call of the application's. Returns null if it is invalid. */
  public synchronized @Nullable Step applicationSets(Setting setting, Object value) {
    Settings own = layers.application;
    if (!ApplicationRules.accepts(own, setting, value)
        && !ApplicationRules.accepts(inForce, setting, value)) {
      return null;
    }
    Settings before = inForce;
    if (!own.get(setting).equals(value)) {
      applicationHas(ApplicationRules.after(own, inForce, setting, value));
    }
    // Also when nothing moved: two handlers of one class are the same policy to us.
    controls.store(takeWrites().with(setting, inForce.get(setting)));
    return new Step(before, inForce, Collections.emptyList());
  }

  /**
   * Learns from a reading what the application has set unreported. Call it before {@link
   * #reconcile} and before an operator's request. It writes nothing, and ignores a reading that a
   * write of ours has overtaken.
   *
   * @param readAtNanos by {@link System#nanoTime}, from before the pool's getters were called
   */
  public synchronized void found(Settings seen, long readAtNanos) {
    Overrides changes = setters == null ? Overrides.NONE : setters.changesIn(seen, readAtNanos);
    if (changes.isEmpty()) {
      return;
    }
    Settings own = layers.application;
    for (Setting setting : changes.settings()) {
      Object value = seen.get(setting);
      if (imposed.has(setting)) {
        imposed = imposed.with(setting, value);
      }
      // Tomcat renews its threads by setting the core size to 0, and then back to what it found,
      // which may be our value. A reset must restore neither.
      boolean renewal =
          setting == CORE_POOL_SIZE && seen.corePoolSize() == 0 && own.corePoolSize() > 0;
      if (!renewal && !value.equals(inForce.get(setting))) {
        own = ApplicationRules.after(own, seen, setting, value);
      }
    }
    applicationHas(own);
  }

  /**
   * Lays an operator's values on top, all or none. Returns null if there is nothing to do.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public synchronized @Nullable Step change(Overrides request) {
    if (request.hasSize() && request.hasAutoSizeOn()) {
      refuseIf("A pool cannot have both a size and autoSize. Give one of the two.");
    }
    Overrides values = Layers.withOtherSizeMoved(request, inForce);
    Setting limit = rules.limitingSize();
    if (request.hasSize() && hasAutoSize() && !values.has(limit)) {
      // The pause would otherwise drop the pool to the size that lies beneath.
      values = values.with(limit, inForce.get(limit));
    }
    for (Setting setting : request.settings()) {
      String reason = rules.whyFixed(setting);
      if (reason != null) {
        refuseIf(inForce.get(setting).equals(request.get(setting)) ? null : reason);
        values = values.with(setting, null);
      }
    }
    Layers next = layers.with(Source.JMX, layers.of(Source.JMX).with(values));
    refuseIf(rules.whyNot(layers, next, queueLength));
    if (request.hasSize() || !(request.hasAutoSizeOn() || autoRange().isOn())) {
      // An autoSize that is paused bounds nothing.
      Settings paused = next.flatten().with(AUTO_SIZE, SizeRange.OFF);
      refuseIf(rules.whyNot(layers.flatten(), paused, next.application, queueLength));
    }
    // Harm that the application's held-back values would do is not new to the layers, yet the
    // operator must not release it.
    Settings outcome = values.over(rules.effective(next, inForce, queueLength));
    refuseIf(rules.whyNot(inForce, outcome, next.application, queueLength));
    if (auto != null) {
      auto.requested(request);
    }
    return commit(next, Source.JMX);
  }

  /** Takes a step of automatic sizing, unless that has been turned off or paused meanwhile. */
  public synchronized @Nullable Step autoSizes(int size, String reason) {
    if (auto == null) {
      return null;
    }
    history.catchUp(inForce, allLayers);
    Settings before = inForce;
    auto.choose(size);
    settle(layers);
    return stored(before, history.addStep(inForce, rules.limitingSize(), reason));
  }

  /** The bounds within which the pool is to be sized now; off also while that is paused. */
  public synchronized SizeRange autoRange() {
    return auto == null ? SizeRange.OFF : auto.range(layers);
  }

  /** Whether automatic sizing has chosen a size since it was last turned on or resumed. */
  public synchronized boolean hasAutoSize() {
    return !allLayers.of(Source.AUTO).isEmpty();
  }

  /** Drops the values set over JMX. */
  public synchronized @Nullable Step reset() {
    Layers next = layers.with(Source.JMX, Overrides.NONE);
    refuseIf(rules.whyTasksWouldBeLost(inForce, next.flatten(), queueLength));
    return commit(withFile(next, file.wanted()), Source.JMX);
  }

  /** Takes what it can of the settings file's lines. */
  public synchronized @Nullable Step follow(PoolLines lines) {
    return commit(withFile(layers, lines), Source.FILE);
  }

  /** Puts the overrides back over what the application has set unreported, or has held up. */
  public synchronized @Nullable Step reconcile() {
    if (!file.wanted().isEmpty() && controls.whyRefused(inForce) != null) {
      // What a pool can take may shrink by itself, as when Jetty leases threads to a connector.
      return follow(file.wanted());
    }
    // Most pools are never tuned, and each is reconciled once a second.
    boolean untouched =
        !layers.hasOverrides() && imposed.isEmpty() && (setters == null || !setters.needsWriter());
    return untouched ? null : commit(layers, Source.APPLICATION);
  }

  /** Has the pool act on a step. It runs the host's code, and so takes no tuning lock. */
  public void react(Step step) {
    if (setters == null) {
      controls.react(step.before);
    } else {
      setters.write();
    }
  }

  /** Whether an operator's capacity is put off, because the application chose DiscardOldest. */
  public synchronized boolean awaitsShorterQueue() {
    return inForce.queueCapacity() > layers.flatten().queueCapacity();
  }

  /** Whether the queue's length could decide a change. Reading it may run the host's code. */
  public synchronized boolean dependsOnQueueLength(Overrides request, PoolLines lines) {
    RejectionPolicy policy = RejectionPolicy.DISCARD_OLDEST;
    return TuningRules.discardsOldest(inForce)
        || TuningRules.discardsOldest(layers.application)
        || policy.equals(request.get(Setting.REJECTION_POLICY))
        || lines.sets(Setting.REJECTION_POLICY, policy);
  }

  public synchronized void queueLengthIs(int length) {
    queueLength = length;
  }

  /** The values in force, as of the last look at the pool or change of it. */
  public synchronized Settings inForce() {
    return inForce;
  }

  /** For each of the file's lines that is not applied: what is skipped, and why. */
  public synchronized Map<String, String> fileProblems() {
    return file.problems();
  }

  public synchronized List<Change> changes() {
    history.catchUp(inForce, allLayers);
    return history.all();
  }

  public synchronized List<Change> takeUnannouncedChanges() {
    history.catchUp(inForce, allLayers);
    return history.takeUnannounced();
  }

  /** The values in force that an operator has set: a size or autoSize, never both. */
  public synchronized Overrides overrides() {
    Overrides chosen = layers.chosenOf(inForce);
    if (autoRange().isOn()) {
      return chosen.with(CORE_POOL_SIZE, null).with(Setting.MAXIMUM_POOL_SIZE, null);
    }
    return chosen.hasAutoSizeOn() ? chosen.with(AUTO_SIZE, null) : chosen;
  }

  /** A line for each value that is not the application's, with its source and the application's. */
  public synchronized List<String> describeOverrides() {
    List<String> lines = allLayers.describe(inForce);
    if (inForce.autoSize().isOn() && !autoRange().isOn()) {
      lines.add("autoSize is paused by a size (" + layers.sourceOfSizes() + ")");
    }
    return lines;
  }

  private void applicationHas(Settings own) {
    settle(withFile(layers.withApplication(own), file.wanted()));
  }

  private void settle(Layers next) {
    if (auto == null
        && (next.application.autoSize().isOn() || next.sourceOf(AUTO_SIZE) != Source.APPLICATION)) {
      auto = new AutoLayer();
    }
    layers = next;
    allLayers = auto == null ? next : auto.over(next, rules);
    inForce = rules.effective(allLayers, inForce, queueLength);
  }

  /** Judges the file's lines anew, since what a pool can take depends on its other layers. */
  private Layers withFile(Layers others, PoolLines wanted) {
    file = file.next(wanted, rules, others, queueLength);
    return others.with(Source.FILE, file.values());
  }

  private @Nullable Step commit(Layers next, Source source) {
    history.catchUp(inForce, allLayers);
    Settings before = inForce;
    settle(next);
    return stored(before, history.add(inForce, source));
  }

  private @Nullable Step stored(Settings before, List<Change> changes) {
    Overrides writes = takeWrites();
    if (setters != null) {
      setters.add(writes);
    } else if (!writes.isEmpty()) {
      controls.store(writes);
    }
    boolean due = !before.equals(inForce) || (setters != null && setters.needsWriter());
    return due ? new Step(before, inForce, changes) : null;
  }

  /** The values that the pool must now be given. The caller sees to that. */
  private Overrides takeWrites() {
    Overrides writes = Overrides.NONE;
    for (Setting setting : SETTINGS) {
      boolean overridden = setting != AUTO_SIZE && allLayers.overrides(setting, inForce);
      if (overridden || imposed.has(setting)) {
        Object value = inForce.get(setting);
        writes = value.equals(imposed.get(setting)) ? writes : writes.with(setting, value);
        imposed = imposed.with(setting, overridden ? value : null);
      }
    }
    return writes;
  }

  private static void refuseIf(@Nullable String reason) {
    if (reason != null) {
      throw new IllegalArgumentException(reason);
    }
  }
}
