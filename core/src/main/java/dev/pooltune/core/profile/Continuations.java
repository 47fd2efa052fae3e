package dev.pooltune.core.profile;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the JDK does not tell about virtual threads, from fields that are open to the agent.
 * Where a JDK lacks one of them, the answer is null.
 */
public final class Continuations {
  private static final String VIRTUAL = "java.lang.VirtualThread";
  private static final String ENTRY = VIRTUAL + "$VThreadContinuation$1";

  private static final @Nullable Field MOUNTED = field("java.lang.Thread", "cont");
  private static final @Nullable Field OWN = field(VIRTUAL, "cont");
  private static final @Nullable Field TARGET = field("jdk.internal.vm.Continuation", "target");
  private static final @Nullable Field THREAD = field(ENTRY, "val$vthread");
  private static final @Nullable Field TASK = field(ENTRY, "val$task");

  private Continuations() {}

  /** The virtual thread that a carrier runs at this moment, if any. */
  public static @Nullable Thread mountedOn(Thread carrier) {
    return (Thread) read(THREAD, read(TARGET, read(MOUNTED, carrier)));
  }

  /** The runnable that a virtual thread was made with. */
  public static @Nullable Object taskOf(Thread virtual) {
    return read(TASK, read(TARGET, read(OWN, virtual)));
  }

  private static @Nullable Field field(String className, String name) {
    try {
      Field field = Class.forName(className, false, null).getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException | RuntimeException absentOrClosed) {
      return null;
    }
  }

  private static @Nullable Object read(@Nullable Field field, @Nullable Object holder) {
    try {
      return field == null || holder == null ? null : field.get(holder);
    } catch (IllegalAccessException | IllegalArgumentException ofAnotherKind) {
      return null;
    }
  }
}
