package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.MethodPatch;
import java.util.List;
import java.util.concurrent.PooltuneHooks;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Makes one class show us its pool and its tasks, at each {@link Place} that it has. */
final class Announcer extends ClassPatch {
  private static final String OUTER_FIELD = "this$0";
  private static final String TAKES_POOL = "(Ljava/lang/Object;)V";

  private final String className;
  private final List<String> places;
  private final boolean alreadyLoaded;

  /** Known before any method is visited, because a reader visits fields first. */
  private @Nullable String outerType;

  /** Takes places without their class, like {@code offers execute}. */
  Announcer(String className, List<String> places, boolean alreadyLoaded) {
    this.className = className;
    this.places = places;
    this.alreadyLoaded = alreadyLoaded;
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
    for (String place : places) {
      if (place.endsWith(" " + name) || place.contains(" " + name + "#")) {
        return new Reporting(method, name, descriptor, !methodIsStatic());
      }
    }
    return method;
  }

  /** Adds no branch and no handler, so the method's frames stay true whatever its code is. */
  private final class Reporting extends MethodPatch {
    private final boolean hasThis;

    Reporting(MethodVisitor method, String name, String descriptor, boolean hasThis) {
      super(method, name, descriptor);
      this.hasThis = hasThis;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if ((is(Place.LIVES) || (alreadyLoaded && is(Place.WORKS))) && loadPool()) {
        callStatic(HOOKS, "seen", TAKES_POOL);
      }
      if (is(Place.USES) && loadPool()) {
        callStatic(HOOKS, "used", TAKES_POOL);
      }
      if (is(Place.CATCHES) && loadParameter("Ljava/lang/Throwable;")) {
        callStatic(HOOKS, "caught", "(Ljava/lang/Throwable;)V");
      }
      if (is(Place.OFFERS) && hasThis && loadParameter("Ljava/lang/Runnable;") && loadPool()) {
        callStatic(HOOKS, "offered", "(Ljava/lang/Object;Ljava/lang/Object;)V");
      }
      if (is(Place.STARTS) && loadParameter("Ljava/lang/Runnable;")) {
        report(PooltuneHooks.STARTS);
      }
      if ((is(Place.STARTS_UNQUEUED) || is(Place.HANDLES)) && loadParameter("L")) {
        report(PooltuneHooks.STARTS_UNQUEUED);
      }
      if (is(Place.FAILS) && loadParameter("Ljava/lang/Throwable;")) {
        report(PooltuneHooks.FAILS);
      }
    }

    @Override
    public void visitInsn(int opcode) {
      boolean returns = opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
      if (returns && (is(Place.ENDS) || is(Place.HANDLES) || is(Place.LIVES))) {
        mv.visitInsn(Opcodes.ACONST_NULL);
        report(is(Place.LIVES) && !is(Place.ENDS) ? PooltuneHooks.LEAVES : PooltuneHooks.ENDS);
      } else if (opcode == Opcodes.ATHROW && is(Place.REJECTS) && loadPool()) {
        report(PooltuneHooks.REJECTS);
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String called, String type, boolean isInterface) {
      String call = name + "#" + called;
      if (places.contains(Place.CHECKS_LIMIT + call) && type.startsWith("()")) {
        mv.visitInsn(Opcodes.DUP);
        callStatic(HOOKS, "checkingLimit", TAKES_POOL);
      } else if (places.contains(Place.FAILS + call) && type.contains("Ljava/lang/Throwable;)")) {
        mv.visitInsn(Opcodes.DUP);
        report(PooltuneHooks.FAILS);
      } else if (places.contains(Place.CATCHES + call) && type.contains("Ljava/lang/Throwable;)")) {
        mv.visitInsn(Opcodes.DUP);
        callStatic(HOOKS, "caught", "(Ljava/lang/Throwable;)V");
      } else if (places.contains(Place.REJECTS + call) && loadPool()) {
        report(PooltuneHooks.REJECTS);
      } else if (places.contains(Place.STEERS_RECEIVER + call) && type.startsWith("()")) {
        steer(owner);
      }
      boolean runs = owner.equals("java/lang/Runnable") && called.equals("run");
      if (runs && (is(Place.RUNS) || is(Place.RUNS_UNQUEUED))) {
        int event = is(Place.RUNS) ? PooltuneHooks.STARTS : PooltuneHooks.STARTS_UNQUEUED;
        mv.visitIntInsn(Opcodes.BIPUSH, event);
        callStatic(HOOKS, "run", "(Ljava/lang/Runnable;I)V");
      } else {
        super.visitMethodInsn(opcode, owner, called, type, isInterface);
      }
      if (places.contains(Place.STEERS_RESULT + call) && type.contains(")L")) {
        steer(Type.getReturnType(type).getInternalName());
      }
    }

    private void steer(String valueClass) {
      callStatic(HOOKS, "steer", "(Ljava/lang/Object;)Ljava/lang/Object;");
      mv.visitTypeInsn(Opcodes.CHECKCAST, valueClass);
    }

    private boolean is(String kind) {
      return places.contains(kind + name);
    }

    /** Reports the value that is on top of the stack. */
    private void report(int event) {
      mv.visitIntInsn(Opcodes.BIPUSH, event);
      callStatic(HOOKS, "report", "(Ljava/lang/Object;I)V");
    }

    private boolean loadPool() {
      if (hasThis && outerType == null) {
        loadThis();
      } else if (hasThis && outerType != null) {
        loadField(className, OUTER_FIELD, outerType);
      }
      return hasThis;
    }

    /** Loads the first parameter whose descriptor begins so, and says whether there is one. */
    private boolean loadParameter(String typePrefix) {
      int local = hasThis ? 1 : 0;
      for (Type parameter : Type.getArgumentTypes(descriptor)) {
        if (parameter.getDescriptor().startsWith(typePrefix)) {
          mv.visitVarInsn(Opcodes.ALOAD, local);
          return true;
        }
        local += parameter.getSize();
      }
      return false;
    }
  }
}
