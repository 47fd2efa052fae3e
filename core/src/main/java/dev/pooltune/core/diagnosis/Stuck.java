package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.profile.Sighting;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** STUCK: a task has stopped making progress, in a wait that is not meant to last. */
final class Stuck implements Rule {
  private static final double SECONDS = 30;

  @Override
  public void find(Situation now, List<Finding> findings) {
    List<WorkerSnapshot> workers = RunningTasks.busyWorkers(now.reading);
    workers.removeIf(worker -> now.tasks.progressOf(worker) == null);
    workers.sort(Comparator.comparingDouble(worker -> -now.millisOf(worker)));
    Finding finding = null;
    int stuck = 0;
    // From the youngest to the oldest, which is the one that is told of.
    for (int index = workers.size() - 1; index >= 0; index--) {
      Progress progress = now.tasks.progressOf(workers.get(index));
      Sighting seen = progress == null ? null : progress.sighting();
      if (progress != null
          && seen != null
          && isStuck(now, workers.get(index), progress, seen.wait)) {
        finding = describe(now, workers.get(index), progress, seen, stuck++);
      }
    }
    if (finding != null) {
      findings.add(finding);
    }
  }

  private static boolean isStuck(
      Situation now, WorkerSnapshot worker, Progress progress, Wait wait) {
    TaskInfo task = worker.task();
    long periodNanos = task == null ? 0 : Math.abs(task.periodNanos);
    // A pool that has never finished a task may be one for tasks that are not meant to.
    boolean meantToEnd = now.reading.completed > 0 || periodNanos > 0 || wait.isMeantToEnd();
    if (progress.isDeadlocked()) {
      return true;
    } else if (progress.computingSeconds() > 0) {
      double limit = now.unusualSeconds(Progress.ENDLESS_COMPUTING_SECONDS);
      return meantToEnd && wait.kind == Wait.Kind.CPU && progress.computingSeconds() >= limit;
    } else if (progress.stalledSeconds() < now.unusualSeconds(SECONDS) || progress.isUsual(wait)) {
      return false;
    }
    // Nothing shows when a virtual thread wakes up, so a quiet connection would seem to hang.
    meantToEnd &= !now.reading.threadPerTask;
    switch (wait.kind) {
      case WORK:
        return false;
      case CPU:
        return true;
      case SLEEP:
        return periodNanos > 0 && now.millisOf(worker) * 1e6 > periodNanos;
      case FUTURE:
        Neighbour awaited = now.poolAwaitedBy(1);
        return meantToEnd && (awaited == null || !awaited.isWorking());
      default:
        return meantToEnd;
    }
  }

  private static Finding describe(
      Situation now, WorkerSnapshot worker, Progress progress, Sighting seen, int others) {
    double millis = now.millisOf(worker);
    Statement andOthers = Phrase.AND_OTHERS.when(others > 0, others);
    // The frame that waits is told anyway, so the task's own name may add more than its stack's.
    TaskInfo task = worker.task();
    String name = task != null && seen.task.equals(seen.wait.method) ? task.name : seen.task;
    Statement evidence;
    if (progress.isDeadlocked()) {
      evidence = Phrase.DEADLOCKED.of(name, millis, andOthers);
    } else if (progress.computingSeconds() > 0) {
      evidence = Phrase.NEVER_PAUSES.of(name, progress.computingSeconds() * 1000);
    } else {
      evidence = Phrase.HANGS.of(name, millis, progress.stalledSeconds() * 1000, andOthers);
    }
    Causes causes = now.causes(seen.wait.kind == Wait.Kind.FUTURE ? now.poolAwaitedBy(1) : null);
    // A thread that seems to run, and yet uses no CPU, is held up by the JVM itself.
    boolean inTheJvm = seen.wait.kind == Wait.Kind.CPU && progress.computingSeconds() == 0;
    Statement cause =
        causes.of(worker, seen, inTheJvm ? Phrase.WAITING_IN_JVM.of() : causes.activity(seen.wait));
    Phrase cure = progress.isDeadlocked() ? Phrase.CURE_DEADLOCK : Phrase.CURE_STALL;
    return new Finding(
        Code.STUCK, evidence, Collections.singletonList(cause), Advice.of(cure.of()));
  }
}
