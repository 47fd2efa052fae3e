package dev.pooltune.agent.virtual;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.naming.Packages;
import java.lang.reflect.Method;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds who is calling the JDK. A service may make an executor for each request, deep in its
 * framework, so only the top of the stack is read.
 */
final class Callers {
  static final String STRUCTURED_SCOPE = "java.util.concurrent.StructuredTaskScope";

  private static final Object WALKER = call(method("StackWalker", "getInstance"), Callers.class);
  private static final Method WALK = method("StackWalker", "walk", Function.class);
  private static final Method CLASS_NAME = method("StackWalker$StackFrame", "getClassName");

  private Callers() {}

  /** The innermost frame that is neither ours nor the JDK's. All scopes count as one caller. */
  static String nearest() {
    Function<Stream<?>, String> search =
        frames -> frames.filter(Callers::isCaller).findFirst().map(Object::toString).orElse("()");
    return (String) call(WALK, WALKER, search);
  }

  private static boolean isCaller(Object frame) {
    String name = (String) call(CLASS_NAME, frame);
    return name.startsWith(STRUCTURED_SCOPE) || !(Packages.isJdk(name) || Packages.isOurs(name));
  }

  private static Method method(String owner, String name, Class<?>... parameters) {
    try {
      return Members.type("java.lang." + owner).getMethod(name, parameters);
    } catch (NoSuchMethodException absent) {
      throw new LinkageError(name, absent);
    }
  }

  private static Object call(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
