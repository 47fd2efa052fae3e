package dev.pooltune.agent.virtual;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.agent.jdk.JdkFutures;
import dev.pooltune.core.profile.Continuations;
import dev.pooltune.core.stats.PerTaskMeter;
import java.lang.reflect.Field;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PooltuneVirtualTask;
import org.jspecify.annotations.Nullable;

/** What a virtual thread runs in place of its task. There may be millions, so it is 32 bytes. */
public final class VirtualTask extends PooltuneVirtualTask {
  /** What a thread-per-task executor puts around the tasks of {@code execute}. */
  private static final Class<?> RUNNER =
      Members.type("java.util.concurrent.ThreadPerTaskExecutor$TaskRunner");

  private static final Field RUNNERS_TASK = Members.field(RUNNER, "task");

  private final VirtualPool source;

  /** What a failure is put down to. Null once one has been counted, since a task counts once. */
  private @Nullable Object work;

  /** The future that would hold the task's failure. */
  private @Nullable Future<?> future;

  private PerTaskMeter.@Nullable Sample sample;

  VirtualTask(VirtualPool source, Runnable task) {
    super(task);
    this.source = source;
  }

  /** A framework has caught a failure on the current thread, which is a virtual one. */
  public static void caught(Throwable failure) {
    Object running = Continuations.taskOf(Thread.currentThread());
    if (running instanceof VirtualTask) {
      ((VirtualTask) running).failed(failure);
    }
  }

  static Object workIn(Runnable task) {
    return JdkFutures.INSTANCE.workIn(submitted(task));
  }

  private static Runnable submitted(Runnable task) {
    return task.getClass() == RUNNER ? Members.read(RUNNERS_TASK, task) : task;
  }

  @Override
  protected void begin() {
    long waitedNanos = source.gate.enter();
    try {
      Runnable submitted = submitted(task);
      Object found = submitted;
      if (submitted instanceof FutureTask || submitted instanceof ForkJoinTask) {
        found = JdkFutures.INSTANCE.workIn(submitted);
        future = JdkFutures.INSTANCE.nestedIn(submitted);
        future = future == null && submitted instanceof FutureTask ? (Future<?>) submitted : future;
      }
      work = found;
      sample = source.meter.started(found, source.gate.running(), waitedNanos);
    } catch (Throwable noRoomToMeasure) {
      // The task must run all the same.
    }
  }

  private void failed(@Nullable Throwable failure) {
    if (failure != null && work != null) {
      source.meter.failed(work, failure);
      work = null;
    }
  }

  @Override
  protected void end(@Nullable Throwable thrown) {
    try {
      if (sample != null) {
        sample.end();
      }
      failed(thrown);
      failed(future == null ? null : JdkFutures.INSTANCE.failureOf(future));
    } catch (Throwable noRoomToMeasure) {
      // A full heap is the host's to notice, in its own code.
    }
    // The host may keep the thread, and with it this object.
    work = null;
    future = null;
    sample = null;
    source.gate.leave();
  }
}
