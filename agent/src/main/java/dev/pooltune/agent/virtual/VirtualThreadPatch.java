package dev.pooltune.agent.virtual;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.MethodPatch;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Lets us wrap a task in the one method where the JDK makes virtual threads. The host never gets
 * that task back, and nothing is added to mounting or parking.
 *
 * <p>That method is not told which factory called it. So a factory carries the number of its source
 * in the upper half of its {@code characteristics}, where the JDK looks at no bit.
 */
final class VirtualThreadPatch extends ClassPatch {
  private static final String SCHEDULER_AND_NAME =
      "(Ljava/util/concurrent/Executor;Ljava/lang/String;";
  private static final String NEW_THREAD =
      SCHEDULER_AND_NAME + "ILjava/lang/Runnable;)Ljava/lang/Thread;";
  private static final String NEW_FACTORY =
      SCHEDULER_AND_NAME + "JILjava/lang/Thread$UncaughtExceptionHandler;)V";

  private boolean fits;

  @Override
  public void visitEnd() {
    if (!fits) {
      throw new IllegalStateException("this JDK makes virtual threads in an unknown way");
    }
    super.visitEnd();
  }

  @Override
  public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
    boolean makesThread = name.equals("newVirtualThread") && descriptor.equals(NEW_THREAD);
    if (!makesThread && !(name.equals("<init>") && descriptor.equals(NEW_FACTORY))) {
      return method;
    }
    fits = true;
    return new MethodPatch(method, name, descriptor) {
      @Override
      public void visitCode() {
        super.visitCode();
        if (makesThread) {
          // task = virtualTask(name, characteristics, task)
          mv.visitVarInsn(Opcodes.ALOAD, 1);
          mv.visitVarInsn(Opcodes.ILOAD, 2);
          mv.visitVarInsn(Opcodes.ALOAD, 3);
          callStatic(
              HOOKS,
              "virtualTask",
              "(Ljava/lang/String;ILjava/lang/Runnable;)Ljava/lang/Runnable;");
          mv.visitVarInsn(Opcodes.ASTORE, 3);
        } else {
          // characteristics = virtualFactory(name, characteristics)
          mv.visitVarInsn(Opcodes.ALOAD, 2);
          mv.visitVarInsn(Opcodes.ILOAD, 5);
          callStatic(HOOKS, "virtualFactory", "(Ljava/lang/String;I)I");
          mv.visitVarInsn(Opcodes.ISTORE, 5);
        }
      }
    };
  }
}
