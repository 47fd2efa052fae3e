package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.History;
import dev.pooltune.core.history.RunTime;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.profile.Sighting;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** STUCK: an event loop is held up, by one long task or by many that wait. */
final class BlockedLoop implements Rule {
  /** Ticks and not time, so that a pause of the whole JVM counts only once. */
  private static final int TICKS = 3;

  /** A loop's tasks take microseconds. With a mean above this, some may be waiting. */
  private static final double SLOW_MILLIS = 2;

  private static final double HALF = 0.5;

  /** The task that has run longest. */
  private @Nullable Suspect suspect;

  @Override
  public void find(Situation now, List<Finding> findings) {
    if (now.reading.queueKind != QueueKind.EVENT_LOOP) {
      return;
    }
    Finding found = oneLongTask(now);
    found = found != null ? found : manyThatWait(now);
    if (found != null) {
      findings.add(found);
    }
  }

  private @Nullable Finding oneLongTask(Situation now) {
    List<WorkerSnapshot> busy = RunningTasks.busyWorkers(now.reading);
    if (busy.isEmpty()) {
      suspect = null;
      return null;
    }
    WorkerSnapshot worker = Collections.max(busy, Comparator.comparingDouble(now::millisOf));
    Suspect task = suspect != null && suspect.isIn(worker) ? suspect : new Suspect(worker);
    suspect = task;
    Sighting seen = task.sighting;
    if (++task.ticks >= TICKS - 1) {
      now.look(worker, sighting -> task.sighting = sighting);
    }
    // Computing gets a tick more, since a first request spends long on loading classes.
    if (seen == null || task.ticks < (seen.wait.kind == Wait.Kind.CPU ? TICKS + 1 : TICKS)) {
      return null;
    }
    int others = now.tasks.countOlderThan(1000, now.reading.nanos) - 1;
    Statement evidence =
        Phrase.LOOP_BLOCKED.of(
            seen.task, now.millisOf(worker), Phrase.AND_OTHERS.when(others > 0, others));
    return new Finding(
        Code.STUCK, evidence, Collections.singletonList(now.causes(null).of(worker, seen)), cure());
  }

  private static @Nullable Finding manyThatWait(Situation now) {
    // One task that is merely long does not make the ticks count.
    int busyTicks =
        now.history.count(History.WINDOW, each -> each.completed > 0 && each.busyWorkers >= HALF);
    if (busyTicks < TICKS || new RunTime(now.history, History.WINDOW).millis < SLOW_MILLIS) {
      return null;
    }
    now.wantProfile();
    double waiting = 1 - now.profile.shareOf(Wait.Kind.CPU);
    return now.profile.isTelling() && waiting >= HALF
        ? new Finding(Code.STUCK, Phrase.LOOPS_BLOCK.of(waiting), now.causes().summary(), cure())
        : null;
  }

  private static Advice cure() {
    return Advice.of(Phrase.CURE_BLOCKING.of());
  }

  private static final class Suspect {
    private final long threadId;
    private final long completedBefore;
    int ticks;
    volatile @Nullable Sighting sighting;

    Suspect(WorkerSnapshot worker) {
      threadId = worker.thread().getId();
      completedBefore = worker.completedTasks();
    }

    boolean isIn(WorkerSnapshot worker) {
      return worker.thread().getId() == threadId && worker.completedTasks() == completedBefore;
    }
  }
}
