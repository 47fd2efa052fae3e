package dev.pooltune.it.virtual;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** The API of virtual threads, for programs that are compiled for an older Java. */
public final class Virtual {
  private Virtual() {}

  public static ExecutorService executor(String prefix) {
    return (ExecutorService)
        call(Executors.class.getName(), "newThreadPerTaskExecutor", factory(prefix));
  }

  public static ThreadFactory factory(String prefix) {
    Object builder = call("java.lang.Thread", "ofVirtual");
    call("java.lang.Thread$Builder", "name", builder, prefix, 0L);
    return (ThreadFactory) call("java.lang.Thread$Builder", "factory", builder);
  }

  /** Calls the first method that takes these values, of which the first may be its receiver. */
  public static Object call(String className, String name, Object... values) {
    try {
      for (Method method : Class.forName(className).getMethods()) {
        int skipped = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
        if (method.getName().equals(name)
            && method.getParameterCount() + skipped == values.length) {
          try {
            return method.invoke(
                skipped == 0 ? null : values[0],
                Arrays.copyOfRange(values, skipped, values.length));
          } catch (IllegalArgumentException anOverload) {
            // The next may fit.
          }
        }
      }
      throw new NoSuchMethodException(name);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
