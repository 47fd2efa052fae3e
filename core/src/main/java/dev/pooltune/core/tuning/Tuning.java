package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.file.PoolLines;
import dev.pooltune.core.tuning.Change.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one pool. Every change, from any source, is judged and stored here.
 *
 * <p>Its monitor is the tuning lock. Nothing under it blocks or runs the host's code: a change
 * returns a {@link Step}, and the caller then has the pool react.
 */
public final class Tuning {
  private static final Setting[] SETTINGS = Setting.values();

  private final Pool pool;
  private final TuningRules rules;
  private final ChangeHistory history = new ChangeHistory();
  private Layers layers;
  private Settings inForce;

  /** The values at the end of the history. It lags, to keep the application's setters cheap. */
  private Settings recorded;

  /** For a pool that does not report its setters: its values when we last knew who set them. */
  private Settings lastSeen;

  private int reactionsUnderWay;
  private PoolLines fileLines = PoolLines.NONE;
  private List<String> fileProblems = Collections.emptyList();
  private int queueLength;

  /** A change that is stored. The pool must react to it, and then {@link #reacted} be called. */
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

  public Tuning(Pool pool, TuningRules rules, Settings initial) {
    this.pool = pool;
    this.rules = rules;
    layers = new Layers(initial, Overrides.NONE, Overrides.NONE);
    inForce = initial;
    recorded = initial;
    lastSeen = initial;
  }

  /**
   * Takes a call of the application's. Returns null if it is invalid. No {@link #reacted} follows.
   */
  public synchronized @Nullable Step applicationSets(Setting setting, Object value) {
    Settings own = layers.application;
    if (!ApplicationRules.accepts(own, setting, value)
        && !ApplicationRules.accepts(inForce, setting, value)) {
      return null;
    }
    Settings before = inForce;
    if (!own.get(setting).equals(value)) {
      layers = layers.withApplication(ApplicationRules.after(own, inForce, setting, value));
      judgeFileLines();
      inForce = rules.effective(layers, inForce, queueLength);
    }
    // Also when nothing moved: two handlers of one class are the same policy to us.
    pool.store(inForce);
    lastSeen = inForce;
    return new Step(before, inForce, Collections.emptyList());
  }

  /**
   * Lays an operator's values on top, all or none. Returns null if nothing moved.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public synchronized @Nullable Step change(Overrides request) {
    noticeApplicationChanges();
    Overrides values = withOtherSizeMoved(request);
    for (Setting setting : request.settings()) {
      String reason = rules.whyFixed(setting);
      if (reason != null) {
        refuseIf(inForce.get(setting).equals(request.get(setting)) ? null : reason);
        values = values.without(setting);
      }
    }
    Layers next = layers.withJmx(layers.jmx.with(values));
    refuseIf(rules.whyNot(layers, next, queueLength));
    // Harm that the application's held-back values would do is not new to the layers, yet the
    // operator must not release it.
    Settings outcome = values.over(rules.effective(next, inForce, queueLength));
    refuseIf(rules.whyNot(inForce, outcome, next.application, queueLength));
    layers = next;
    return commit(Source.JMX);
  }

  /** Drops the values set over JMX. */
  public synchronized @Nullable Step reset() {
    noticeApplicationChanges();
    Layers next = layers.withJmx(Overrides.NONE);
    refuseIf(rules.whyTasksWouldBeLost(inForce, next.flatten(), queueLength));
    layers = next;
    judgeFileLines();
    return commit(Source.JMX);
  }

  /** Takes what it can of the settings file's lines. */
  public synchronized @Nullable Step follow(PoolLines lines) {
    noticeApplicationChanges();
    fileLines = lines;
    judgeFileLines();
    return commit(Source.FILE);
  }

  /** Puts the overrides back over what the application has set unreported, or has held up. */
  public synchronized @Nullable Step reconcile() {
    return noticeApplicationChanges() || awaitsShorterQueue() ? commit(Source.APPLICATION) : null;
  }

  /** Whether an operator's capacity is put off, because the application chose DiscardOldest. */
  public synchronized boolean awaitsShorterQueue() {
    return inForce.queueCapacity() > layers.flatten().queueCapacity();
  }

  /** Ends a step. Values that the pool rounded or refused must not pass for the application's. */
  public synchronized void reacted(Step step) {
    reactionsUnderWay--;
    if (!pool.reportsApplicationSetters()) {
      Settings seen = pool.settings();
      for (Setting setting : SETTINGS) {
        if (!step.before.get(setting).equals(step.after.get(setting))) {
          lastSeen = lastSeen.with(setting, seen.get(setting));
        }
      }
    }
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

  public synchronized List<String> fileProblems() {
    return fileProblems;
  }

  public synchronized List<Change> changes() {
    record(null);
    return history.all();
  }

  public synchronized List<Change> takeUnannouncedChanges() {
    record(null);
    return history.takeUnannounced();
  }

  /** The values in force that an operator has set. */
  public synchronized Overrides overrides() {
    Overrides result = Overrides.NONE;
    for (Setting setting : SETTINGS) {
      if (layers.sourceOf(setting) != Source.APPLICATION) {
        result = result.with(setting, inForce.get(setting));
      }
    }
    return result;
  }

  /** A line for each value that is not the application's, with its source and the application's. */
  public synchronized List<String> describeOverrides() {
    List<String> lines = new ArrayList<>();
    for (Setting setting : SETTINGS) {
      Source source = layers.sourceOf(setting);
      Object own = layers.application.get(setting);
      if (source != Source.APPLICATION || !own.equals(inForce.get(setting))) {
        lines.add(
            (setting.key() + "=" + setting.format(inForce.get(setting)))
                + (" (" + (source == Source.APPLICATION ? "follows another override" : source))
                + ("; application: " + setting.format(own) + ")"));
      }
    }
    return lines;
  }

  /** JConsole edits one value at a time, so one size alone takes the other along. */
  private Overrides withOtherSizeMoved(Overrides request) {
    Settings asked = request.over(inForce);
    if (!Layers.sizesCross(asked)
        || request.has(CORE_POOL_SIZE) == request.has(MAXIMUM_POOL_SIZE)) {
      return request;
    }
    return request.has(CORE_POOL_SIZE)
        ? request.with(MAXIMUM_POOL_SIZE, asked.corePoolSize())
        : request.with(CORE_POOL_SIZE, asked.maximumPoolSize());
  }

  private void judgeFileLines() {
    if (fileLines.isEmpty() && layers.file.isEmpty()) {
      fileProblems = Collections.emptyList();
      return;
    }
    FileLayer layer = new FileLayer(fileLines, rules, layers, queueLength);
    layers = layers.withFile(layer.values());
    fileProblems = layer.problems();
  }

  /**
   * Brings the layers and the history up to date, and returns whether the pool was found changed.
   */
  private boolean noticeApplicationChanges() {
    Settings seen =
        pool.reportsApplicationSetters() || reactionsUnderWay > 0 ? lastSeen : pool.settings();
    boolean changed = !Objects.equals(seen, lastSeen);
    if (changed) {
      Settings own = layers.application;
      for (Setting setting : SETTINGS) {
        if (!seen.get(setting).equals(lastSeen.get(setting))) {
          own = ApplicationRules.after(own, seen, setting, seen.get(setting));
        }
      }
      lastSeen = seen;
      layers = layers.withApplication(own);
      judgeFileLines();
      inForce = rules.effective(layers, inForce, queueLength);
    }
    record(null);
    return changed;
  }

  private @Nullable Step commit(Source source) {
    Settings before = pool.reportsApplicationSetters() ? inForce : pool.settings();
    inForce = rules.effective(layers, inForce, queueLength);
    List<Change> changes = record(source);
    if (changes.isEmpty() && inForce.equals(before)) {
      return null;
    }
    pool.store(inForce);
    reactionsUnderWay++;
    return new Step(before, inForce, changes);
  }

  /** Adds what has moved to the history. Without a source, each value's own layer is named. */
  @SuppressWarnings("ReferenceEquality") // A shortcut for the ticks of an untouched pool.
  private List<Change> record(@Nullable Source source) {
    if (recorded == inForce) {
      return Collections.emptyList();
    }
    List<Change> changes = new ArrayList<>();
    for (Setting setting : SETTINGS) {
      if (!recorded.get(setting).equals(inForce.get(setting))) {
        Source by = source == null ? layers.sourceOf(setting) : source;
        Change change = new Change(by, setting, recorded.get(setting), inForce.get(setting));
        changes.add(change);
        history.add(change);
      }
    }
    recorded = inForce;
    return Collections.unmodifiableList(changes);
  }

  private static void refuseIf(@Nullable String reason) {
    if (reason != null) {
      throw new IllegalArgumentException(reason);
    }
  }
}
