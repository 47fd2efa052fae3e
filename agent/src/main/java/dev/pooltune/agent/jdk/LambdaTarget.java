package dev.pooltune.agent.jdk;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * The method that a lambda stands for: the one that a method reference names, or the one in which a
 * lambda's body was written. It is read from the constant pool of the lambda's class, which loads
 * nothing.
 */
final class LambdaTarget {
  private static final String BODY = "lambda$";

  final String className;
  final String method;

  private LambdaTarget(String className, String method) {
    this.className = className;
    this.method = method;
  }

  /** Null if it cannot be told. */
  static @Nullable LambdaTarget of(Class<?> lambda) {
    try {
      Method getPool = Class.class.getDeclaredMethod("getConstantPool");
      getPool.setAccessible(true);
      Object pool = getPool.invoke(lambda);
      Method getMember = pool.getClass().getMethod("getMemberRefInfoAt", int.class);
      int size = (Integer) pool.getClass().getMethod("getSize").invoke(pool);
      for (int index = 1; index < size; index++) {
        String[] member = memberAt(getMember, pool, index);
        if (member != null && !isPlumbing(member[0], member[1], member[2])) {
          String method = sourceNameOf(member[1]);
          return method == null ? null : new LambdaTarget(member[0].replace('/', '.'), method);
        }
      }
      return null;
    } catch (ReflectiveOperationException | RuntimeException unknownJdk) {
      return null;
    }
  }

  /** A member's class, name and descriptor; null for any other kind of constant. */
  private static String @Nullable [] memberAt(Method getMember, Object pool, int index)
      throws IllegalAccessException {
    try {
      return (String[]) getMember.invoke(pool, index);
    } catch (InvocationTargetException otherKind) {
      return null;
    }
  }

  /** Besides its target, a lambda's class uses its own members, constructors, boxes and handles. */
  private static boolean isPlumbing(String owner, String name, String descriptor) {
    boolean boxing = name.equals("valueOf") || name.endsWith("Value");
    return !descriptor.startsWith("(")
        || name.equals("<init>")
        || owner.startsWith("java/lang/invoke/")
        || (owner.startsWith("java/lang/") && boxing);
  }

  /** The compiler names a body {@code lambda$method$0}, and Kotlin's {@code method$lambda$0}. */
  private static @Nullable String sourceNameOf(String compiled) {
    int start = compiled.startsWith(BODY) ? BODY.length() : 0;
    int end = compiled.indexOf('$', start);
    if (end < 0) {
      return start == 0 ? compiled : null;
    }
    String name = compiled.substring(start, end);
    // JDK 8's compiler says "null" for a lambda within a lambda.
    boolean inMethod =
        !name.isEmpty() && !name.equals("null") && !name.equals("new") && !name.equals("static");
    return inMethod ? name : null;
  }
}
