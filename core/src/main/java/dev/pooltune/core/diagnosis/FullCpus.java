package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.sizing.Estimator;
import java.util.List;

/**
 * SATURATED, with the backlog in front of a server's pool. The thread that accepts requests gets no
 * more of a full CPU than each worker does, so they wait in the kernel, and the pool's queue stays
 * empty. What shows is a crowd of workers that are ready to compute.
 */
final class FullCpus implements Rule {
  private static final int WORKERS_PER_CPU = 4;
  private static final int SMALLEST_CROWD = 8;
  private static final int TICKS = 6;

  /** Threads that read a socket look runnable too. Such a pool is left unsampled for so long. */
  private static final int TICKS_OF_REST = 30;

  private int crowdedTicks;
  private boolean found;

  @Override
  public void find(Situation now, List<Finding> findings) {
    if (now.reading.queueKind != QueueKind.THREADS_FIRST) {
      return;
    }
    int cpus = Estimator.cpus();
    // A smaller crowd keeps the finding, so that it does not flicker.
    int crowd = Math.max(SMALLEST_CROWD, cpus * WORKERS_PER_CPU) / (found ? 2 : 1);
    boolean crowded = now.reading.activeCount >= crowd && runnable(now.reading) >= crowd;
    crowdedTicks = crowded || crowdedTicks < 0 ? crowdedTicks + 1 : 0;
    found = false;
    if (crowdedTicks < TICKS || !now.isReadyToExplain()) {
      return;
    }
    int computing = (int) (now.reading.activeCount * now.profile.shareOf(Wait.Kind.CPU));
    found = computing >= crowd;
    if (!found) {
      crowdedTicks = -TICKS_OF_REST;
    } else {
      Statement evidence = Phrase.FULL_CPUS.of(computing, cpus);
      findings.add(new Finding(Code.SATURATED, evidence, now.whySlow(), now.adviser.onLoad(now)));
    }
  }

  private static long runnable(Reading reading) {
    return RunningTasks.busyWorkers(reading).stream()
        .filter(worker -> worker.thread().getState() == Thread.State.RUNNABLE)
        .count();
  }
}
