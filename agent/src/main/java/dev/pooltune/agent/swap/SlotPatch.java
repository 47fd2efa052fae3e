package dev.pooltune.agent.swap;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Makes a constructor create our slot where it would create its one {@code AtomicInteger}. */
final class SlotPatch extends MethodVisitor {
  private final String slot;

  SlotPatch(MethodVisitor constructor, String slot) {
    super(Opcodes.ASM9, constructor);
    this.slot = slot;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    boolean creates = opcode == Opcodes.NEW && type.equals(MethodPatch.ATOMIC_INTEGER);
    super.visitTypeInsn(opcode, creates ? slot : type);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    boolean constructs = name.equals("<init>") && owner.equals(MethodPatch.ATOMIC_INTEGER);
    super.visitMethodInsn(opcode, constructs ? slot : owner, name, descriptor, isInterface);
  }
}
