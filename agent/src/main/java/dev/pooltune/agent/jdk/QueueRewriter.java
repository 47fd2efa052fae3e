package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.ClassShape;
import dev.pooltune.agent.bytecode.MethodPatch;
import dev.pooltune.agent.bytecode.Rewriter;
import dev.pooltune.core.support.Log;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Makes each operation of {@code LinkedBlockingQueue} hand over once the queue is adopted. */
final class QueueRewriter implements Rewriter {
  private static final String QUEUE = "java/util/concurrent/LinkedBlockingQueue";
  private static final String SLOT = "java/util/concurrent/PooltuneQueueSlot";
  private static final String ADOPTER = "java/util/concurrent/BlockingQueue";
  private static final String COUNT = "Ljava/util/concurrent/atomic/AtomicInteger;";
  private static final String LOCK = "Ljava/util/concurrent/locks/ReentrantLock;";
  private static final String CONDITION = "Ljava/util/concurrent/locks/Condition;";
  private static final String WRITE_OBJECT = "writeObject(Ljava/io/ObjectOutputStream;)V";

  /** In the order in which the slot's {@code write} takes them. */
  private static final List<String> OTHER_SERIAL_FIELDS =
      Arrays.asList(
          "takeLock:" + LOCK,
          "notEmpty:" + CONDITION,
          "putLock:" + LOCK,
          "notFull:" + CONDITION,
          "capacity:I");

  /** Each is a method of {@code BlockingQueue}. JDK 8 inherits the last four. */
  private static final List<String> OPERATIONS =
      Arrays.asList(
          "size",
          "remainingCapacity",
          "put",
          "offer",
          "take",
          "poll",
          "peek",
          "remove",
          "contains",
          "toArray",
          "toString",
          "clear",
          "drainTo",
          "iterator",
          "spliterator",
          "forEach",
          "removeIf",
          "removeAll",
          "retainAll");

  private static final int FIELDS_WITH_COUNT_HEAD_AND_LAST = OTHER_SERIAL_FIELDS.size() + 3;

  private final Log log;

  QueueRewriter(Log log) {
    this.log = log;
  }

  @Override
  public byte @Nullable [] rewrite(byte[] classFile) {
    if (!StackRoom.exists()) {
      return null;
    }
    ClassShape shape = new ClassShape(classFile);
    if (shape.alreadyOurs) {
      return null;
    }
    if (!isKnown(shape)) {
      log.warn("LinkedBlockingQueue is not the class that we know, so no queue is adopted.");
      return null;
    }
    return new ClassPatch() {
      @Override
      public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
        if (name.equals("<init>")) {
          return descriptor.equals("(Ljava/util/Collection;)V")
              ? new FillingConstructor(method, descriptor)
              : new SlotPatch(method, descriptor, SLOT);
        }
        if (WRITE_OBJECT.equals(name + descriptor)) {
          return new WriteObject(method, name, descriptor);
        }
        return shape.publicMethods.contains(name + descriptor)
            ? new Operation(method, name, descriptor)
            : method;
      }
    }.applyTo(classFile);
  }

  private static boolean isKnown(ClassShape shape) {
    for (String method : shape.publicMethods) {
      if (!OPERATIONS.contains(method.substring(0, method.indexOf('(')))) {
        return false;
      }
    }
    return shape.fields.size() == FIELDS_WITH_COUNT_HEAD_AND_LAST
        && shape.fields.containsAll(OTHER_SERIAL_FIELDS)
        && shape.fields.contains("count:" + COUNT)
        && shape.methods.containsKey(WRITE_OBJECT)
        && shape.atomicIntegers == 1
        && shape.advisedMethods.isEmpty();
  }

  private static void loadAdopter(MethodPatch method) {
    method.loadField(QUEUE, "count", COUNT);
    method.callStatic(SLOT, "use", "(" + COUNT + ")" + MethodPatch.objectType(ADOPTER));
  }

  private static final class Operation extends MethodPatch {
    Operation(MethodVisitor method, String name, String descriptor) {
      super(method, name, descriptor);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      Label jdkCode = new Label();
      if (name.equals("drainTo")) {
        // Only the JDK's code can tell that the target is this very queue, and refuse it.
        loadThis();
        mv.visitVarInsn(Opcodes.ALOAD, 1);
        mv.visitJumpInsn(Opcodes.IF_ACMPEQ, jdkCode);
      }
      loadAdopter(this);
      Label noAdopter = beginHandOver();
      if (name.equals("toString")) {
        // Likewise, only this object knows to print itself as "(this Collection)".
        loadThis();
        mv.visitMethodInsn(
            Opcodes.INVOKESPECIAL, "java/util/AbstractQueue", name, descriptor, false);
      } else {
        loadArguments();
        mv.visitMethodInsn(Opcodes.INVOKEINTERFACE, ADOPTER, name, descriptor, true);
      }
      endHandOver(noAdopter, ADOPTER);
      if (name.equals("drainTo")) {
        resumeAt(jdkCode);
      }
    }
  }

  /** It fills the queue by a private route, which must count as a use. */
  private static final class FillingConstructor extends MethodPatch {
    FillingConstructor(MethodVisitor method, String descriptor) {
      super(method, "<init>", descriptor);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN) {
        loadAdopter(this);
        mv.visitInsn(Opcodes.POP);
      }
      super.visitInsn(opcode);
    }
  }

  private static final class WriteObject extends MethodPatch {
    WriteObject(MethodVisitor method, String name, String descriptor) {
      super(method, name, descriptor);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      loadField(QUEUE, "count", COUNT);
      loadArguments();
      for (String field : OTHER_SERIAL_FIELDS) {
        int colon = field.indexOf(':');
        loadField(QUEUE, field.substring(0, colon), field.substring(colon + 1));
      }
      String locks = "Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;";
      callStatic(SLOT, "write", "(" + COUNT + "Ljava/io/ObjectOutputStream;" + locks + "I)Z");
      returnIfTrue();
    }
  }
}
