package dev.pooltune.it.hazards;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Copies a class file out of the running JDK. Arguments: its resource name, and where to. */
public final class JdkClassFile {
  private JdkClassFile() {}

  public static void main(String[] arguments) throws IOException {
    try (InputStream classFile = ClassLoader.getSystemResourceAsStream(arguments[0])) {
      Files.copy(classFile, Paths.get(arguments[1]));
    }
  }
}
