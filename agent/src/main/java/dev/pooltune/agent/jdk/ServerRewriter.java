package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.MethodPatch;
import dev.pooltune.agent.bytecode.Rewriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Makes {@code ManagementFactory.getPlatformMBeanServer()} show us what it returns. */
public final class ServerRewriter implements Rewriter {
  @Override
  public byte[] rewrite(byte[] classFile) {
    return new ClassPatch() {
      @Override
      public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
        if (!name.equals("getPlatformMBeanServer")) {
          return method;
        }
        return new MethodPatch(method, name, descriptor) {
          @Override
          public void visitInsn(int opcode) {
            if (opcode == Opcodes.ARETURN) {
              mv.visitInsn(Opcodes.DUP);
              callStatic(HOOKS, "serverExists", "(Ljava/lang/Object;)V");
            }
            super.visitInsn(opcode);
          }
        };
      }
    }.applyTo(classFile);
  }
}
