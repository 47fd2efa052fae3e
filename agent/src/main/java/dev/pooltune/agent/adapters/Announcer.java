package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.ClassFiles;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Begins methods with {@code PooltuneHooks.seen(pool)}, where the pool is an inner class's outer
 * object, or else {@code this}. It adds no branch, so the stack map frames stay as they are.
 */
final class Announcer extends ClassVisitor {
  private static final String OUTER_FIELD = "this$0";

  private final String className;
  private final @Nullable String startMethod;
  private final @Nullable String taskMethod;

  /** Known before any method is visited, because a reader visits fields first. */
  private @Nullable String outerType;

  private Announcer(
      ClassWriter writer,
      String className,
      @Nullable String startMethod,
      @Nullable String taskMethod) {
    super(Opcodes.ASM9, writer);
    this.className = className;
    this.startMethod = startMethod;
    this.taskMethod = taskMethod;
  }

  static byte[] addTo(byte[] classFile, @Nullable String startMethod, @Nullable String taskMethod) {
    ClassReader reader = ClassFiles.reader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Announcer(writer, reader.getClassName(), startMethod, taskMethod), 0);
    return writer.toByteArray();
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String type, @Nullable String signature, @Nullable Object value) {
    if (name.equals(OUTER_FIELD)) {
      outerType = type;
    }
    return super.visitField(access, name, type, signature, value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
    boolean hooked = name.equals(startMethod) || name.equals(taskMethod);
    return hooked && (access & Opcodes.ACC_STATIC) == 0 ? new Prologue(method) : method;
  }

  private final class Prologue extends MethodVisitor {
    Prologue(MethodVisitor method) {
      super(Opcodes.ASM9, method);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitVarInsn(Opcodes.ALOAD, 0);
      if (outerType != null) {
        visitFieldInsn(Opcodes.GETFIELD, className, OUTER_FIELD, outerType);
      }
      visitMethodInsn(
          Opcodes.INVOKESTATIC,
          "java/util/concurrent/PooltuneHooks",
          "seen",
          "(Ljava/lang/Object;)V",
          false);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      super.visitMaxs(Math.max(1, stack), locals);
    }
  }
}
