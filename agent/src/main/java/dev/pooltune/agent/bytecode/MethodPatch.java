package dev.pooltune.agent.bytecode;

import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** The pieces of bytecode that the rewriters put into one instance method. None needs a local. */
public class MethodPatch extends MethodVisitor {
  public static final String HOOKS = "java/util/concurrent/PooltuneHooks";
  public static final String ATOMIC_INTEGER = "java/util/concurrent/atomic/AtomicInteger";

  /** The longest argument list that a patch passes. */
  private static final int EXTRA_STACK = 8;

  public final String name;
  public final String descriptor;

  public MethodPatch(MethodVisitor method, String name, String descriptor) {
    super(Opcodes.ASM9, method);
    this.name = name;
    this.descriptor = descriptor;
  }

  public static String objectType(String internalName) {
    return "L" + internalName + ";";
  }

  public final void loadThis() {
    mv.visitVarInsn(Opcodes.ALOAD, 0);
  }

  public final void loadField(String owner, String field, String fieldDescriptor) {
    loadThis();
    mv.visitFieldInsn(Opcodes.GETFIELD, owner, field, fieldDescriptor);
  }

  public final void loadArguments() {
    int local = 1;
    for (Type argument : Type.getArgumentTypes(descriptor)) {
      mv.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), local);
      local += argument.getSize();
    }
  }

  public final void callStatic(String owner, String method, String methodDescriptor) {
    mv.visitMethodInsn(Opcodes.INVOKESTATIC, owner, method, methodDescriptor, false);
  }

  /**
   * With a delegate on the stack, begins {@code if (delegate != null) return delegate.method(...)}.
   * The caller writes the call, and then passes the result to {@link #endHandOver}. Only for the
   * start of a method, where the frame is still the method's first.
   */
  public final Label beginHandOver() {
    Label noDelegate = new Label();
    mv.visitInsn(Opcodes.DUP);
    mv.visitJumpInsn(Opcodes.IFNULL, noDelegate);
    return noDelegate;
  }

  public final void endHandOver(Label noDelegate, String delegateType) {
    mv.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
    mv.visitLabel(noDelegate);
    mv.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {delegateType});
    mv.visitInsn(Opcodes.POP);
  }

  /** With a boolean on the stack, at the start of a void method: returns if it is true. */
  public final void returnIfTrue() {
    Label jdkCode = new Label();
    mv.visitJumpInsn(Opcodes.IFEQ, jdkCode);
    mv.visitInsn(Opcodes.RETURN);
    resumeAt(jdkCode);
  }

  /** Places the label where the JDK's own code begins. */
  public final void resumeAt(Label jdkCode) {
    mv.visitLabel(jdkCode);
    mv.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    // The JDK's code may begin with a frame too, and two cannot share an offset.
    mv.visitInsn(Opcodes.NOP);
  }

  @Override
  public final void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
  }
}
