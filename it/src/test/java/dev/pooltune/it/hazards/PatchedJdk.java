package dev.pooltune.it.hazards;

import dev.pooltune.it.contract.Transcript;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.UnaryOperator;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/** A JDK with one class changed, as a future release or another agent might change it. */
final class PatchedJdk {
  private PatchedJdk() {}

  /** Renames a private member: a field by its name, a method by its name and descriptor. */
  static Launch renaming(Jdk jdk, Path folder, Class<?> type, String member) throws IOException {
    String key = type.getName().replace('.', '/') + "." + member;
    return patch(
        jdk,
        folder,
        type,
        writer -> new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, key, "renamed")));
  }

  /** Makes the pool's empty hooks each set a system property to their own name. */
  static Launch tracingHooks(Jdk jdk, Path folder) throws IOException {
    return patch(jdk, folder, ThreadPoolExecutor.class, HookTracer::new);
  }

  private static Launch patch(
      Jdk jdk, Path folder, Class<?> type, UnaryOperator<ClassVisitor> change) throws IOException {
    String resource = type.getName().replace('.', '/') + ".class";
    Path root = Files.createTempDirectory(folder, "patch");
    Path file = root.resolve(resource);
    Files.createDirectories(file.getParent());
    Launch.on(jdk).start(JdkClassFile.class, resource, file.toString()).finish().cleanOutput();
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(Files.readAllBytes(file)).accept(change.apply(writer), 0);
    Files.write(file, writer.toByteArray());
    return Transcript.verifying(jdk)
        .flags((jdk.feature() == 8 ? "-Xbootclasspath/p:" : "--patch-module=java.base=") + root);
  }

  private static final class HookTracer extends ClassVisitor {
    HookTracer(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (name.endsWith("Execute")) {
        method.visitLdcInsn(name);
        method.visitInsn(Opcodes.DUP);
        method.visitMethodInsn(
            Opcodes.INVOKESTATIC,
            "java/lang/System",
            "setProperty",
            "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
            false);
        method.visitInsn(Opcodes.POP);
      }
      return method;
    }
  }
}
