package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.MethodPatch;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Makes a constructor create our slot where it would create its one {@code AtomicInteger}. */
final class SlotPatch extends MethodPatch {
  private final String slot;

  SlotPatch(MethodVisitor constructor, String descriptor, String slot) {
    super(constructor, "<init>", descriptor);
    this.slot = slot;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    boolean creates = opcode == Opcodes.NEW && type.equals(ATOMIC_INTEGER);
    super.visitTypeInsn(opcode, creates ? slot : type);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String called, String type, boolean isInterface) {
    if (!called.equals("<init>") || !owner.equals(ATOMIC_INTEGER)) {
      super.visitMethodInsn(opcode, owner, called, type, isInterface);
    } else if (type.equals("()V")) {
      // A queue's slot starts at zero, and is told its queue instead.
      loadThis();
      super.visitMethodInsn(opcode, slot, called, "(Ljava/lang/Object;)V", false);
    } else {
      super.visitMethodInsn(opcode, slot, called, type, false);
    }
  }
}
