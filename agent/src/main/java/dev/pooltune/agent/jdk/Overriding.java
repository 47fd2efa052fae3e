package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.ClassFiles;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Tells what the host's subclass does with a public method of the JDK's, without running it. */
final class Overriding {
  private Overriding() {}

  static boolean overrides(Class<?> type, String method) {
    return overrider(type, method) != null;
  }

  /** Whether it is certain that no chain of {@code super} calls leads to the JDK's method. */
  static boolean replaces(Class<?> type, String method, Class<?>... parameters) {
    Class<?> overrider = overrider(type, method, parameters);
    return overrider != null
        && (!mayCallSuper(overrider, method)
            || replaces(overrider.getSuperclass(), method, parameters));
  }

  private static @Nullable Class<?> overrider(
      Class<?> type, String method, Class<?>... parameters) {
    try {
      Class<?> owner = type.getMethod(method, parameters).getDeclaringClass();
      return owner.getName().startsWith("java.") ? null : owner;
    } catch (NoSuchMethodException | LinkageError unresolvable) {
      return null;
    }
  }

  private static boolean mayCallSuper(Class<?> type, String method) {
    try {
      byte[] classFile =
          ClassFiles.resource(type, "/" + type.getName().replace('.', '/') + ".class");
      SuperCalls calls = new SuperCalls();
      ClassFiles.reader(classFile).accept(calls, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return calls.methods.contains(method);
    } catch (IOException | RuntimeException generatedOrUnreadable) {
      return true;
    }
  }

  /** Collects the methods that any code in a class calls through {@code super}, or privately. */
  private static final class SuperCalls extends ClassVisitor {
    final Set<String> methods = new HashSet<>();

    SuperCalls() {
      super(Opcodes.ASM9);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String called, String type, boolean isInterface) {
          if (opcode == Opcodes.INVOKESPECIAL) {
            methods.add(called);
          }
        }
      };
    }
  }
}
