package dev.pooltune.core.profile;

import dev.pooltune.core.naming.Packages;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stacks of a few threads, and of those that hold the locks they wait for, from one pause. */
final class Snapshot {
  private final Threads threads;
  private final Map<Long, Stack> stacks;

  Snapshot(Threads threads, List<Thread> wanted) {
    this.threads = threads;
    Set<Long> ids = new HashSet<>();
    for (Thread thread : wanted) {
      ids.add(thread.getId());
      ids.add(threads.lockOwner(thread.getId()));
    }
    ids.removeIf(id -> id < 0);
    stacks = threads.stacks(ids);
    for (Thread thread : wanted) {
      if (Packages.isCarrier(thread)) {
        stacks.compute(thread.getId(), (id, own) -> carriedBy(thread));
        continue;
      }
      Stack alone = stacks.containsKey(thread.getId()) ? null : threads.stack(thread);
      if (alone != null) {
        stacks.put(thread.getId(), alone);
      }
    }
  }

  /** A carrier's own stack hides the virtual thread that it runs. Null if that left meanwhile. */
  private @Nullable Stack carriedBy(Thread carrier) {
    Thread mounted = Continuations.mountedOn(carrier);
    Stack stack = mounted == null ? null : threads.stack(mounted);
    // A virtual thread's sockets never block, so a call of the system's for one only uses the CPU.
    if (stack != null && stack.state == Thread.State.RUNNABLE) {
      stack.frames.removeIf(frame -> frame.getClassName().equals("sun.nio.ch.SocketDispatcher"));
    }
    return Objects.equals(mounted, Continuations.mountedOn(carrier)) ? stack : null;
  }

  /** Null if the thread runs no task, or could not be seen. */
  @Nullable Stack of(Thread thread) {
    Stack stack = stacks.get(thread.getId());
    return stack == null || stack.idle ? null : stack;
  }

  /** A lock may have changed hands since its holder was asked for. It is then not named. */
  Sighting describe(Stack stack) {
    Stack owner = stacks.get(stack.lockOwnerId);
    String name = owner == null ? null : threads.name(stack.lockOwnerId);
    return new Sighting(
        stack,
        owner == null || name == null ? null : new Sighting.Holder(name, KnownWaits.of(owner)));
  }
}
