package dev.pooltune.agent.jdk;

import static dev.pooltune.agent.jdk.ExecutorShape.EXECUTOR;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.MethodPatch;
import java.util.concurrent.PooltuneHooks;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The changes to {@code ThreadPoolExecutor}. A pool whose slot is empty runs the JDK's code. */
final class ExecutorPatch extends ClassPatch {
  private static final String SLOT = "java/util/concurrent/PooltunePoolSlot";
  private static final String ENGINE = "java/util/concurrent/PooltuneEngine";
  private static final String WATCHER = "java/util/concurrent/PooltuneWatcher";
  private static final String CTL = "Ljava/util/concurrent/atomic/AtomicInteger;";
  private static final String BEFORE_EXECUTE =
      "beforeExecute(Ljava/lang/Thread;Ljava/lang/Runnable;)V";
  private static final String AFTER_EXECUTE =
      "afterExecute(Ljava/lang/Runnable;Ljava/lang/Throwable;)V";

  private final Reach reach;

  ExecutorPatch(Reach reach) {
    this.reach = reach;
  }

  @Override
  public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
    String signature = name + descriptor;
    if (reach == Reach.PUBLIC_METHODS) {
      return name.equals("<init>") ? new Constructor(method, descriptor) : method;
    }
    if (signature.equals(ExecutorShape.FULL_CONSTRUCTOR)) {
      return new SlotPatch(new Constructor(method, descriptor), descriptor, SLOT);
    }
    boolean hooked =
        ExecutorShape.HANDED_OVER.contains(signature)
            || ExecutorShape.SETTERS.contains(signature)
            || signature.equals(ExecutorShape.REJECT)
            || signature.equals(AFTER_EXECUTE)
            || name.equals("processWorkerExit");
    return hooked ? new Hooked(method, name, descriptor) : method;
  }

  /** Reports the new pool, once the JDK has checked the arguments and set every field. */
  private static final class Constructor extends MethodPatch {
    Constructor(MethodVisitor method, String descriptor) {
      super(method, "<init>", descriptor);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN) {
        loadThis();
        callStatic(HOOKS, "constructed", "(Ljava/lang/Object;)V");
      }
      super.visitInsn(opcode);
    }
  }

  private final class Hooked extends MethodPatch {
    Hooked(MethodVisitor method, String name, String descriptor) {
      super(method, name, descriptor);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      String signature = name + descriptor;
      if (reach == Reach.ENGINE && ExecutorShape.HANDED_OVER.contains(signature)) {
        handOver(signature);
      }
      if (ExecutorShape.SETTERS.contains(signature)) {
        offerToWatcher();
      } else if (signature.equals(ExecutorShape.RUN_WORKER)
          || signature.equals(ExecutorShape.GET_TASK)) {
        callSlot(name.equals("runWorker") ? "beginning" : "working", "");
      }
      meterEntry();
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String called, String type, boolean isInterface) {
      if (owner.equals(ExecutorShape.WORKER) && called.equals("<init>")) {
        tellWatcher("addingWorker");
      } else if (name.equals("tryTerminate") && called.equals("lock")) {
        tellWatcher("terminating");
      } else if (name.equals("runWorker")
          && (BEFORE_EXECUTE.equals(called + type) || AFTER_EXECUTE.equals(called + type))) {
        // The last argument is beforeExecute's task, or afterExecute's exception.
        mv.visitInsn(Opcodes.DUP);
        report("report", called.startsWith("before") ? PooltuneHooks.STARTS : PooltuneHooks.FAILS);
      }
      super.visitMethodInsn(opcode, owner, called, type, isInterface);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String field, String type) {
      super.visitFieldInsn(opcode, owner, field, type);
      if (name.equals("reject") && field.equals("handler")) {
        loadWatcher();
        mv.visitInsn(Opcodes.SWAP);
        mv.visitMethodInsn(
            Opcodes.INVOKEVIRTUAL, WATCHER, "rejecting", "(" + type + ")" + type, false);
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN && name.equals("tryTerminate")) {
        tellWatcher("triedToTerminate");
      } else if (opcode == Opcodes.RETURN && name.equals("execute")) {
        tellWatcher("submitted");
      } else if (opcode == Opcodes.ARETURN && name.equals("getTask")) {
        mv.visitInsn(Opcodes.DUP);
        report("reportIfOlder", PooltuneHooks.STARTS);
      }
      super.visitInsn(opcode);
    }

    private void meterEntry() {
      switch (name) {
        case "execute":
          loadArguments();
          callSlot("offered", "Ljava/lang/Runnable;");
          break;
        case "getTask":
          mv.visitInsn(Opcodes.ACONST_NULL);
          report("reportIfOlder", PooltuneHooks.ENDS);
          break;
        case "afterExecute":
          mv.visitVarInsn(Opcodes.ALOAD, 2);
          report("reportIfOlder", PooltuneHooks.FAILS);
          break;
        case "processWorkerExit":
          mv.visitInsn(Opcodes.ACONST_NULL);
          report("report", PooltuneHooks.LEAVES);
          break;
        default:
          break;
      }
    }

    /** Reports the value that is on top of the stack. */
    private void report(String method, int event) {
      mv.visitIntInsn(Opcodes.BIPUSH, event);
      callSlot(method, "Ljava/lang/Object;I");
    }

    /** Calls a method whose last parameters are the pool's {@code ctl} and the pool. */
    private void callSlot(String method, String firstParameters) {
      loadField(EXECUTOR, "ctl", CTL);
      loadThis();
      callStatic(SLOT, method, "(" + firstParameters + CTL + "Ljava/lang/Object;)V");
    }

    private void handOver(String signature) {
      Label jdkCode = new Label();
      if (signature.equals(ExecutorShape.EXECUTE)) {
        // A null task is the JDK's to refuse, with its own message.
        loadArguments();
        mv.visitJumpInsn(Opcodes.IFNULL, jdkCode);
      }
      loadField(EXECUTOR, "ctl", CTL);
      callStatic(SLOT, "engineOf", "(" + CTL + ")" + objectType(ENGINE));
      Label noEngine = beginHandOver();
      loadThis();
      loadArguments();
      String type = withPoolFirst().replace(ExecutorShape.WORKER, "java/lang/Object");
      mv.visitMethodInsn(Opcodes.INVOKEINTERFACE, ENGINE, name, type, true);
      endHandOver(noEngine, ENGINE);
      resumeAt(jdkCode);
    }

    private void offerToWatcher() {
      loadWatcher();
      loadThis();
      loadArguments();
      String type = withPoolFirst().replace(")V", ")Z");
      mv.visitMethodInsn(Opcodes.INVOKEVIRTUAL, WATCHER, name, type, false);
      returnIfTrue();
    }

    private void tellWatcher(String event) {
      loadWatcher();
      mv.visitMethodInsn(Opcodes.INVOKEVIRTUAL, WATCHER, event, "()V", false);
    }

    private void loadWatcher() {
      loadField(EXECUTOR, "ctl", CTL);
      loadThis();
      callStatic(SLOT, "watcherOf", "(" + CTL + "Ljava/lang/Object;)" + objectType(WATCHER));
    }

    private String withPoolFirst() {
      return "(" + objectType(EXECUTOR) + descriptor.substring(1);
    }
  }
}
