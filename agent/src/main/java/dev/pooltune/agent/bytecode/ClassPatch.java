package dev.pooltune.agent.bytecode;

import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Adds instructions to some methods of a class, and copies the others byte for byte. The JDK's
 * stack map frames are kept, because computing them anew would load classes.
 *
 * <p>This uses Byte Buddy's ASM layer rather than its Advice, whose type model takes longer to load
 * than all the rest of the agent.
 */
public abstract class ClassPatch extends ClassVisitor {
  private int methodAccess;

  public ClassPatch() {
    super(Opcodes.ASM9);
  }

  /** Returns {@code method} itself to leave it alone, or a visitor that writes to it. */
  public abstract MethodVisitor patch(MethodVisitor method, String name, String descriptor);

  /** Whether the method that {@link #patch} is looking at has no {@code this}. */
  protected final boolean methodIsStatic() {
    return (methodAccess & Opcodes.ACC_STATIC) != 0;
  }

  public final byte[] applyTo(byte[] classFile) {
    ClassReader reader = ClassFiles.reader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    cv = writer;
    reader.accept(this, 0);
    return writer.toByteArray();
  }

  @Override
  public final MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    methodAccess = access;
    return patch(
        super.visitMethod(access, name, descriptor, signature, exceptions), name, descriptor);
  }
}
