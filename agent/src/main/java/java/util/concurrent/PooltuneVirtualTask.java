package java.util.concurrent;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * Runs a virtual thread's task between two steps of the agent's. It is part of the bridge because
 * the JVM heeds these annotations only here: it shows in no stack trace, and adds neither a frame
 * nor the steps' variables to the stack that each parked thread keeps on the heap.
 */
public abstract class PooltuneVirtualTask implements Runnable {
  protected final Runnable task;

  protected PooltuneVirtualTask(Runnable task) {
    this.task = task;
  }

  /** Must not throw. */
  protected abstract void begin();

  /** Is given what the task threw, if anything. Must not throw. */
  protected abstract void end(@Nullable Throwable thrown);

  @Hidden
  @ForceInline
  @Override
  public final void run() {
    beginApart();
    try {
      task.run();
    } catch (Throwable thrown) {
      endApart(thrown);
      throw thrown;
    }
    endApart(null);
  }

  @DontInline
  private void beginApart() {
    begin();
  }

  @DontInline
  private void endApart(@Nullable Throwable thrown) {
    end(thrown);
  }
}
