package dev.pooltune.core.pool;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** A pool that only remembers what it is told. Tests set its fields. */
public final class FakePool implements Pool {
  private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

  public final Map<Setting, String> fixed = new EnumMap<>(Setting.class);
  public volatile Settings settings;
  public volatile RunState state = RunState.RUNNING;
  public volatile IntSupplier length = () -> 0;
  public volatile Consumer<Settings> onReact = before -> {};
  public volatile Runnable onTick = () -> {};
  public volatile Function<Settings, String> veto = wanted -> null;
  public volatile ThreadTraits submitter = ThreadTraits.of(Thread.currentThread());
  public volatile boolean reports = true;
  public final List<Overrides> writes = new CopyOnWriteArrayList<>();
  public volatile Runnable onRead = () -> {};
  public volatile Runnable onSettings = () -> {};
  public volatile boolean onOurEngine;
  public volatile long tasks = UNKNOWN;
  private final QueueKind kind;

  public FakePool(QueueKind kind, int core, int maximum, long keepAliveNanos, int capacity) {
    this.kind = kind;
    settings = new Settings(core, maximum, keepAliveNanos, false, capacity, RejectionPolicy.ABORT);
  }

  /** Like {@code Executors.newFixedThreadPool}. */
  public static FakePool fixed(int size) {
    return new FakePool(QueueKind.RESIZABLE, size, size, 0, Settings.UNBOUNDED);
  }

  public static FakePool cached() {
    return new FakePool(QueueKind.HAND_OFF, 0, Integer.MAX_VALUE, MINUTE, 0);
  }

  public static FakePool scheduled(int size, long keepAliveNanos) {
    return new FakePool(
        QueueKind.DELAYED, size, Integer.MAX_VALUE, keepAliveNanos, Settings.UNBOUNDED);
  }

  /** Spring Boot's default: no limit on threads, which only the unbounded queue makes harmless. */
  public static FakePool springDefault() {
    return new FakePool(QueueKind.RESIZABLE, 8, Integer.MAX_VALUE, MINUTE, Settings.UNBOUNDED);
  }

  public static FakePool bounded(QueueKind kind, int capacity) {
    return new FakePool(kind, 2, 4, MINUTE, capacity);
  }

  public FakePool with(Setting setting, Object value) {
    settings = settings.with(setting, value);
    return this;
  }

  @Override
  public String engine() {
    return "fake";
  }

  @Override
  public String poolClass() {
    return FakePool.class.getName();
  }

  @Override
  public String queueType() {
    return "FakeQueue";
  }

  @Override
  public QueueKind queueKind() {
    return kind;
  }

  @Override
  public RunState runState() {
    return state;
  }

  @Override
  public int poolSize() {
    onRead.run();
    return 0;
  }

  @Override
  public int activeCount() {
    return 0;
  }

  @Override
  public long completedTaskCount() {
    return tasks;
  }

  @Override
  public long rejectedTaskCount() {
    return Math.min(0, tasks);
  }

  @Override
  public boolean blocksOnlyInItsQueue() {
    return onOurEngine;
  }

  @Override
  public int queueLength() {
    return length.getAsInt();
  }

  @Override
  public Settings settings() {
    onSettings.run();
    return settings;
  }

  @Override
  public String whyFixed(Setting setting) {
    return fixed.get(setting);
  }

  @Override
  public String whyRefused(Settings wanted) {
    return veto.apply(wanted);
  }

  @Override
  public boolean reportsApplicationSetters() {
    return reports;
  }

  @Override
  public void store(Overrides values) {
    writes.add(values);
    settings = values.over(settings);
  }

  @Override
  public Settings write(Overrides values) {
    Settings before = settings;
    store(values);
    react(before);
    return settings;
  }

  @Override
  public void react(Settings before) {
    onReact.accept(before);
  }

  @Override
  public void tick() {
    onTick.run();
  }

  @Override
  public ThreadTraits submitter() {
    return submitter;
  }
}
