package dev.pooltune.core.registry;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.LeakDetector;
import dev.pooltune.core.diagnosis.Neighbourhood;
import dev.pooltune.core.incident.PoolRecord;
import dev.pooltune.core.incident.Recorder;
import dev.pooltune.core.naming.NameTable;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.settings.file.SettingsExport;
import dev.pooltune.core.settings.file.SettingsFile;
import dev.pooltune.core.support.Headroom;
import dev.pooltune.core.support.HostText;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** All the pools that we manage. It keeps none of them alive. Thread-safe. */
public final class PoolRegistry {
  /**
   * Each new pool clears away this many dropped ones, so that they cannot pile up between ticks.
   */
  private static final int DROPPED_PER_ADD = 4;

  private static final int MOST_SKIPPED_LIBRARIES = 20;

  public static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Options options;
  private final NameTable names;
  private final SettingsFile settingsFile;
  private final Scheduler scheduler;
  private final Set<PoolEntry> entries = ConcurrentHashMap.newKeySet();
  private final ForeignPools foreignPools = new ForeignPools();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final LeakDetector leaks = new LeakDetector();
  private final AtomicLong addedCount = new AtomicLong();
  private final AtomicLong skippedCount = new AtomicLong();
  private final Set<String> skippedLibraries = ConcurrentHashMap.newKeySet();
  private @Nullable Neighbourhood neighbourhood;
  private volatile @Nullable Recorder recorder;
  private @Nullable AutoSizing autoSizing;
  private volatile boolean started;
  private volatile boolean permanent;
  private volatile @Nullable Publisher publisher;

  public PoolRegistry(Options options) {
    this.options = options;
    names = new NameTable(options.maxPools());
    settingsFile = new SettingsFile(options.config(), options.log());
    scheduler = new Scheduler(options.log());
  }

  /** Loads the settings file, and starts our clock for good. Without a start, nothing ticks. */
  public void start() {
    permanent = true;
    settingsFile.load();
    startOnDemand();
    if (settingsFile.isConfigured()) {
      scheduler.repeat(new FilePoll(), settingsFile.pollNanos(), null);
    }
    scheduler.stay();
  }

  /**
   * Has our threads run only while there are pools, so that they do not keep alive a library that
   * is part of a web application. No settings file is loaded.
   */
  public void startOnDemand() {
    Tick tick = new Tick();
    scheduler.repeat(tick, TICK_NANOS, tick);
    started = true;
    keepTicking();
  }

  /** Whether the {@code exclude} option names the pool. */
  public boolean excludes(Origin origin) {
    for (String glob : options.excludes()) {
      if (origin.matches(glob)) {
        return true;
      }
    }
    return false;
  }

  /** Says, once, why a library's pools are left alone. */
  public void skipLibrary(String reason) {
    if (skippedLibraries.size() < MOST_SKIPPED_LIBRARIES
        && skippedLibraries.add(HostText.oneLine(reason))) {
      options.log().warn(reason);
    }
  }

  public List<String> skippedLibraries() {
    return new ArrayList<>(new TreeSet<>(skippedLibraries));
  }

  /** Counts a pool that is left wholly alone. */
  public void countSkipped() {
    skippedCount.incrementAndGet();
  }

  /**
   * Manages a pool that is being constructed. Its executor must hold the result, which the registry
   * reaches only weakly. The settings file is stored in the view, with no reaction. Never throws.
   */
  public ManagedPool add(Object executor, Pool view, Origin origin) {
    ManagedPool pool = new ManagedPool(this, view, origin, null);
    admit(pool);
    return pool;
  }

  /**
   * Manages a pool whose executor cannot hold the result, until the executor terminates or is
   * collected. The view must hold the executor weakly. An executor that is already managed keeps
   * its first view. Never throws.
   */
  public ManagedPool addForeign(Object executor, Pool view, Origin origin) {
    ManagedPool pool = new ManagedPool(this, view, origin, executor);
    ManagedPool known = foreignPools.addIfAbsent(executor, pool.entry());
    if (known != null) {
      pool.entry().clear();
      return known;
    }
    admit(pool);
    return pool;
  }

  /** The pool that {@link #addForeign} made for this very object. Takes no lock. */
  public @Nullable ManagedPool findForeign(Object executor) {
    return foreignPools.find(executor);
  }

  /** The number of live pools, those beyond {@code maxPools} included. */
  public int size() {
    return entries.size();
  }

  /** The live pools that {@code maxPools} has left room for. */
  public List<ManagedPool> listedPools() {
    List<ManagedPool> pools = livePools();
    pools.removeIf(pool -> !pool.entry().isListed());
    pools.sort((one, other) -> one.name().compareTo(other.name()));
    return pools;
  }

  public int listedCount() {
    return names.size();
  }

  /** The number of live pools beyond {@code maxPools}. */
  public int unlistedCount() {
    return (int) entries.stream().filter(entry -> !entry.isListed()).count();
  }

  /** The number of pools ever added. */
  public long addedCount() {
    return addedCount.get();
  }

  public long skippedCount() {
    return skippedCount.get();
  }

  public Options options() {
    return options;
  }

  public SettingsFile settingsFile() {
    return settingsFile;
  }

  /** A message for each line of the settings file that some live pool cannot take. */
  public List<String> skippedFileLines() {
    List<String> messages = new ArrayList<>();
    for (ManagedPool pool : listedPools()) {
      messages.addAll(pool.fileProblems());
    }
    return messages;
  }

  /** The names and globs in the settings file that match no live pool. */
  public List<String> unmatchedFileNames() {
    List<PoolName> live = new ArrayList<>();
    Set<String> aliases = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (PoolEntry entry : entries) {
      live.add(entry.name());
      aliases.addAll(entry.aliases());
    }
    List<String> unmatched = new ArrayList<>(settingsFile.lines().unmatchedBy(live));
    unmatched.removeIf(name -> aliases.contains(name.replace("\"", "")));
    return unmatched;
  }

  /** All overrides in force, as the text of a settings file. */
  public String exportSettings() {
    SettingsExport export = new SettingsExport();
    for (ManagedPool pool : listedPools()) {
      export.add(pool.entry().name(), pool.overrides());
    }
    return export.text();
  }

  /** Publishes all pools, now and from now on. */
  public void publishWith(Publisher newPublisher) {
    publisher = newPublisher;
    for (PoolEntry entry : entries) {
      update(entry);
    }
  }

  /** Starts our clock if it has ended, or could not be started before. */
  public void keepTicking() {
    if (started && !entries.isEmpty()) {
      scheduler.ensureRunning();
    }
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  /** Made at the first tick, so that start-up does not load it. */
  synchronized Neighbourhood neighbourhood() {
    if (neighbourhood == null) {
      neighbourhood = Sampling.start(scheduler);
    }
    return neighbourhood;
  }

  /** Made when there is first something to remember, so that start-up does not load it. */
  public synchronized Recorder recorder() {
    Recorder made = recorder;
    if (made == null) {
      made =
          new Recorder(
              options.historyBytes(), options.log()::infoLater, permanent, System.nanoTime());
      recorder = made;
    }
    return made;
  }

  /** Made when the first pool is to be sized. */
  synchronized AutoSizing autoSizing() {
    if (autoSizing == null) {
      autoSizing = AutoSizing.start(this);
    }
    return autoSizing;
  }

  ReferenceQueue<Object> collectedQueue() {
    return collected;
  }

  /** Notes that a pool has left {@code RUNNING}, and so is no leak. */
  void shutDown(PoolEntry entry) {
    if (entry.leaveRunning() && entry.origin().hasSite()) {
      leaks.shutDown(entry.origin().site());
    }
  }

  void remove(PoolEntry entry) {
    entry.end();
    update(entry);
    PoolRecord record = entry.record;
    if (record != null) {
      recorder().end(record, System.nanoTime());
    }
  }

  void failed(PoolEntry entry, Throwable failure) {
    if (options.log().isDebug()) {
      options.log().debug(entry.name() + ": " + HostText.describe(failure));
    }
  }

  private void admit(ManagedPool pool) {
    PoolEntry entry = pool.entry();
    try {
      addedCount.incrementAndGet();
      removeCollected(DROPPED_PER_ADD);
      if (entry.origin().hasSite()) {
        leaks.created(entry.origin().site());
      }
      // Listed before other threads can see it, so that the MBean is there when we return. A
      // publisher that arrives in between misses the entry, hence the second try.
      update(entry);
      entries.add(entry);
      update(entry);
      keepTicking();
      pool.admitted();
    } catch (Throwable e) {
      failed(entry, e);
    }
  }

  /** Publishing may be the first use of JMX's classes, so it waits while memory is short. */
  private void update(PoolEntry entry) {
    try {
      boolean publishes =
          publisher != null && !entry.isPublished() && !entry.hasEnded() && Headroom.exists();
      if (entry.update(names, publishes ? publisher : null)) {
        entries.remove(entry);
        if (entry.isForeign()) {
          foreignPools.remove(entry);
        }
      }
    } catch (Throwable e) {
      failed(entry, e);
    }
  }

  private void removeCollected(int most) {
    for (int count = 0; count < most; count++) {
      PoolEntry entry = (PoolEntry) collected.poll();
      if (entry == null) {
        return;
      }
      removeDropped(entry);
    }
  }

  private void removeDropped(PoolEntry entry) {
    if (entry.leaveRunning() && entry.origin().hasSite()) {
      leaks.collected(entry.origin().site());
    }
    remove(entry);
  }

  private void tick(PoolEntry entry) {
    ManagedPool pool = entry.pool();
    if (pool == null || entry.hasEnded()) {
      removeDropped(entry);
      return;
    }
    if (!entry.isListed() || (publisher != null && !entry.isPublished())) {
      update(entry);
    }
    Origin origin = entry.origin();
    pool.tick(origin.hasSite() ? leaks.finding(origin.site()) : null);
  }

  private List<ManagedPool> livePools() {
    List<ManagedPool> pools = new ArrayList<>();
    for (PoolEntry entry : entries) {
      ManagedPool pool = entry.pool();
      if (pool != null) {
        pools.add(pool);
      }
    }
    return pools;
  }

  /** Gives each pool a job of its own, so that one which blocks delays no other. */
  private final class Tick implements Runnable, BooleanSupplier {
    @Override
    public void run() {
      while (collected.poll() != null) {
        // Each entry's own job finds that its pool is gone.
      }
      leaks.tick(System.nanoTime());
      scheduler.execute(this::tickRecorder);
      for (PoolEntry entry : entries) {
        scheduler.execute(() -> tick(entry));
      }
    }

    private void tickRecorder() {
      Map<String, Finding> leaking = leaks.findings();
      if (recorder != null || !leaking.isEmpty()) {
        recorder().tick(leaking, System.nanoTime());
      }
    }

    @Override
    public boolean getAsBoolean() {
      return !entries.isEmpty();
    }
  }

  private final class FilePoll implements Runnable {
    @Override
    public void run() {
      if (settingsFile.poll(System.nanoTime())) {
        for (ManagedPool pool : livePools()) {
          scheduler.execute(pool::fileChanged);
        }
      }
    }
  }
}
