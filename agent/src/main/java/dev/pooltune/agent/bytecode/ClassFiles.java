package dev.pooltune.agent.bytecode;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.utility.StreamDrainer;

/** Reads class files. */
public final class ClassFiles {
  private ClassFiles() {}

  /**
   * A reader that also accepts class files newer than ASM knows. We only add instructions, and copy
   * everything else, the version included, as it is.
   */
  public static ClassReader reader(byte[] classFile) {
    byte[] copy = classFile.clone();
    // The reader checks the major version, in these two bytes, only while it is being made.
    copy[6] = 0;
    copy[7] = 52;
    ClassReader reader = new ClassReader(copy);
    copy[6] = classFile[6];
    copy[7] = classFile[7];
    return reader;
  }

  /** The bytes of a resource, found as {@link Class#getResourceAsStream} does. */
  public static byte[] resource(Class<?> neighbour, String name) throws IOException {
    try (InputStream in = neighbour.getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException(name);
      }
      return StreamDrainer.DEFAULT.drain(in);
    }
  }
}
