package dev.pooltune.agent.virtual;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.MethodPatch;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Has the {@code tryExecute} of Jetty's pool of virtual threads decline while there is a limit.
 *
 * <p>A selector that is told yes runs the request itself, and counts on a new thread to select in
 * its place. At a limit those would pile up without end, while the old ones go on serving. Told no,
 * it gives each request a thread, which waits its turn.
 */
final class JettyHandOver extends ClassPatch {
  @Override
  public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
    if (!name.equals("tryExecute") || !descriptor.equals("(Ljava/lang/Runnable;)Z")) {
      return method;
    }
    return new MethodPatch(method, name, descriptor) {
      @Override
      public void visitCode() {
        super.visitCode();
        Label unlimited = new Label();
        callStatic(HOOKS, "isJettyLimited", "()Z");
        mv.visitJumpInsn(Opcodes.IFEQ, unlimited);
        mv.visitInsn(Opcodes.ICONST_0);
        mv.visitInsn(Opcodes.IRETURN);
        resumeAt(unlimited);
      }
    };
  }
}
