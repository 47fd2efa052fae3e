package dev.pooltune.agent.bytecode;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** What a class file declares and does, read before we decide to touch it. */
public final class ClassShape extends ClassVisitor {
  /** Instance fields, as {@code name:descriptor}, without those that other agents have added. */
  public final Set<String> fields = new HashSet<>();

  /** Methods, as {@code name(descriptor)}, each with the class's own fields that it uses. */
  public final Map<String, Set<String>> methods = new HashMap<>();

  public final Set<String> publicMethods = new HashSet<>();

  /** Methods that call code outside the JDK, which means that another agent has been there. */
  public final Set<String> advisedMethods = new HashSet<>();

  /** How many times the constructors create an {@code AtomicInteger}. */
  public int atomicIntegers;

  /** Whether the class already calls the bridge, as when someone redefines it with our output. */
  public boolean alreadyOurs;

  private final String className;

  public ClassShape(byte[] classFile) {
    super(Opcodes.ASM9);
    ClassReader reader = ClassFiles.reader(classFile);
    className = reader.getClassName();
    reader.accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    if ((access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == 0 && !name.contains("$")) {
      fields.add(name + ":" + descriptor);
    }
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    String method = name + descriptor;
    Set<String> usedFields = new HashSet<>();
    methods.put(method, usedFields);
    if ((access & Opcodes.ACC_PUBLIC) != 0 && !name.equals("<init>")) {
      publicMethods.add(method);
    }
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitFieldInsn(int opcode, String owner, String field, String type) {
        if (owner.equals(className)) {
          usedFields.add(field);
        }
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String called, String type, boolean isInterface) {
        if (owner.startsWith("java/util/concurrent/Pooltune")) {
          alreadyOurs = true;
        } else if (!owner.startsWith("java/") && !owner.startsWith("jdk/")) {
          advisedMethods.add(method);
        } else if (name.equals("<init>")
            && called.equals("<init>")
            && owner.equals(MethodPatch.ATOMIC_INTEGER)) {
          atomicIntegers++;
        }
      }
    };
  }
}
