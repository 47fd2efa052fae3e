package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.MethodPatch;
import dev.pooltune.agent.virtual.VirtualTask;
import dev.pooltune.core.stats.TaskMeter;
import dev.pooltune.core.support.Log;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.concurrent.PooltuneHooks;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Has Spring tell a worker of the failures of {@code @Async} and {@code @Scheduled} methods. Spring
 * catches and logs those, so that the task seems to succeed.
 */
public final class SpringFailures implements ClassFileTransformer, Consumer<Object> {
  /** Its {@code handleError} is given what an {@code @Async} method threw. */
  private static final String ASYNC =
      "org/springframework/aop/interceptor/AsyncExecutionAspectSupport";

  /** It calls a handler's {@code handleError} with what a scheduled task threw. */
  private static final String SCHEDULED =
      "org/springframework/scheduling/support/DelegatingErrorHandlingRunnable";

  private final Log log;

  private SpringFailures(Log log) {
    this.log = log;
  }

  public static void install(Instrumentation instrumentation, Log log)
      throws UnmodifiableClassException {
    SpringFailures failures = new SpringFailures(log);
    PooltuneHooks.failureListener = failures;
    instrumentation.addTransformer(failures, true);
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (isPatched(loaded.getName().replace('.', '/'))) {
        instrumentation.retransformClasses(loaded);
      }
    }
  }

  private static boolean isPatched(@Nullable String internalName) {
    return ASYNC.equals(internalName) || SCHEDULED.equals(internalName);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> alreadyLoaded,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    try {
      return isPatched(internalName) ? new Patch().applyTo(classFile) : null;
    } catch (RuntimeException | LinkageError e) {
      log.warn("Cannot adapt " + internalName + ", so its failures are not counted: " + e);
      return null;
    }
  }

  @Override
  public void accept(Object failure) {
    TaskMeter.caught((Throwable) failure);
    if (Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")) {
      VirtualTask.caught((Throwable) failure);
    }
  }

  private static final class Patch extends ClassPatch {
    private static final String HANDLER = "handleError";
    private static final String TAKES_FAILURE = "(Ljava/lang/Throwable;)V";

    @Override
    public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
      boolean isHandler =
          name.equals(HANDLER)
              && descriptor.startsWith("(Ljava/lang/Throwable;")
              && !methodIsStatic();
      return new MethodPatch(method, name, descriptor) {
        @Override
        public void visitCode() {
          super.visitCode();
          if (isHandler) {
            mv.visitVarInsn(Opcodes.ALOAD, 1);
            callStatic(HOOKS, "caught", TAKES_FAILURE);
          }
        }

        @Override
        public void visitMethodInsn(
            int opcode, String owner, String called, String type, boolean isInterface) {
          if (called.equals(HANDLER) && type.equals(TAKES_FAILURE)) {
            mv.visitInsn(Opcodes.DUP);
            callStatic(HOOKS, "caught", TAKES_FAILURE);
          }
          super.visitMethodInsn(opcode, owner, called, type, isInterface);
        }
      };
    }
  }
}
