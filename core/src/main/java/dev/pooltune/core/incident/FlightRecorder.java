package dev.pooltune.core.incident;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.history.Load;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.tuning.Change;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Our events in the JDK's Flight Recorder. Even asking whether it runs would load its classes, so
 * nothing of it is touched until a thread of its own has appeared.
 */
final class FlightRecorder {
  private static final String ITS_THREAD = "JFR Periodic Tasks";

  /** A JVM with more threads is searched less often. */
  private static final int THREADS_A_TICK = 1_000;

  private final AtomicBoolean periodIsOver = new AtomicBoolean();
  private volatile @Nullable EventType findings;
  private volatile @Nullable EventType changes;
  private volatile @Nullable EventType pools;
  private volatile boolean poolsAreDue;

  // Only the thread that ticks uses these.
  private boolean searching;
  private int threadsSeen;
  private int ticksToSkip;

  FlightRecorder(boolean wanted) {
    searching = wanted;
  }

  void tick() {
    poolsAreDue = periodIsOver.getAndSet(false);
    try {
      if (searching && ticksToSkip-- == 0 && hasStarted()) {
        searching = false;
        register();
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError unavailable) {
      searching = false;
    }
  }

  private boolean hasStarted() {
    ticksToSkip = threadsSeen / THREADS_A_TICK;
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    // If they do not all fit, the next search has room for more.
    Thread[] threads = new Thread[2 * threadsSeen + 256];
    threadsSeen = root.enumerate(threads);
    for (int index = 0; index < threadsSeen; index++) {
      if (ITS_THREAD.equals(threads[index].getName())) {
        return true;
      }
    }
    return false;
  }

  private void register() throws ReflectiveOperationException {
    findings =
        new EventType("pooltune.Finding", "Thread Pool Finding", "A finding began or ended")
            .field(String.class, "pool", "Pool")
            .field(String.class, "code", "Code")
            .field(String.class, "state", "State")
            .field(String.class, "diagnosis", "Diagnosis")
            .timespan("lasted", "Time Since It First Began")
            .field(int.class, "peakActive", "Peak Active Threads")
            .field(int.class, "peakQueued", "Peak Queue Length")
            .register(null);
    changes =
        new EventType("pooltune.SettingChange", "Thread Pool Setting Change", "A setting moved")
            .field(String.class, "pool", "Pool")
            .field(String.class, "setting", "Setting")
            .field(String.class, "oldValue", "Old Value")
            .field(String.class, "newValue", "New Value")
            .field(String.class, "source", "Source")
            .register(null);
    // The hook runs on Flight Recorder's thread, which must not wait for us: the next tick emits.
    pools =
        new EventType("pooltune.Pool", "Thread Pool", "The last second of a pool that has work")
            .field(String.class, "pool", "Pool")
            .field(String.class, "findings", "Findings")
            .field(int.class, "threads", "Threads")
            .field(int.class, "active", "Active Threads")
            .field(int.class, "corePoolSize", "Core Pool Size")
            .field(int.class, "queued", "Queue Length")
            .timespan("waitTime", "Queue Wait")
            .timespan("runTime", "Mean Run Time")
            .field(float.class, "tasksPerSecond", "Tasks per Second")
            .field(float.class, "rejectedPerSecond", "Rejections per Second")
            .field(float.class, "failedPerSecond", "Failures per Second")
            .register(() -> periodIsOver.set(true));
  }

  /** The finding is null if it has ended. */
  void finding(String pool, Episode episode, @Nullable Finding finding) {
    EventType type = findings;
    if (type != null && type.isEnabled()) {
      type.commit(
          pool,
          episode.code,
          finding == null ? "ended" : "began",
          finding == null ? episode.text : finding.toString(),
          episode.endNanos - episode.startNanos,
          count(episode.peak, Load.ACTIVE),
          count(episode.peak, Load.QUEUED));
    }
  }

  void changed(String pool, Change change) {
    EventType type = changes;
    if (type != null && type.isEnabled()) {
      Setting setting = change.setting();
      type.commit(
          pool,
          setting.key(),
          setting.format(change.oldValue()),
          setting.format(change.newValue()),
          change.source().toString());
    }
  }

  void pool(String pool, Load load, List<Finding> found) {
    EventType type = pools;
    if (poolsAreDue && type != null && (load.pressure() > 0 || !found.isEmpty())) {
      type.commit(
          pool,
          found.stream().map(Finding::code).collect(Collectors.joining(",")),
          count(load, Load.THREADS),
          count(load, Load.ACTIVE),
          count(load, Load.CORE),
          count(load, Load.QUEUED),
          nanos(load, Load.WAIT),
          nanos(load, Load.RUN),
          load.get(Load.COMPLETED),
          load.get(Load.REJECTED),
          load.get(Load.FAILED));
    }
  }

  // Flight Recorder's tools show the lowest value of a type as "N/A".

  private static int count(Load load, int figure) {
    return Float.isNaN(load.get(figure)) ? Integer.MIN_VALUE : (int) load.get(figure);
  }

  private static long nanos(Load load, int figure) {
    return Float.isNaN(load.get(figure)) ? Long.MIN_VALUE : (long) (load.get(figure) * 1e6);
  }
}
