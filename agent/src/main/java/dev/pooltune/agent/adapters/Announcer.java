package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.MethodPatch;
import java.util.List;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Makes one class show us its pool, at the places that {@link Adapter} describes. */
final class Announcer extends ClassPatch {
  private static final String OUTER_FIELD = "this$0";
  private static final String TAKES_POOL = "(Ljava/lang/Object;)V";

  private final String className;
  private final List<String> places;

  /** Known before any method is visited, because a reader visits fields first. */
  private @Nullable String outerType;

  /** Takes places without their class: {@code method}, and {@code method#getter}. */
  Announcer(String className, List<String> places) {
    this.className = className;
    this.places = places;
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
  public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
    boolean patched = false;
    for (String place : places) {
      patched |= place.equals(name) || place.startsWith(name + "#");
    }
    if (!patched || methodIsStatic()) {
      return method;
    }
    return new MethodPatch(method, name, descriptor) {
      @Override
      public void visitCode() {
        super.visitCode();
        if (places.contains(name)) {
          if (outerType == null) {
            loadThis();
          } else {
            loadField(className, OUTER_FIELD, outerType);
          }
          callStatic(HOOKS, "seen", TAKES_POOL);
        }
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String called, String type, boolean isInterface) {
        if (places.contains(name + "#" + called) && type.startsWith("()")) {
          // A getter has no arguments, so the pool is on top of the stack.
          mv.visitInsn(Opcodes.DUP);
          callStatic(HOOKS, "checkingLimit", TAKES_POOL);
        }
        super.visitMethodInsn(opcode, owner, called, type, isInterface);
      }
    };
  }
}
