package dev.pooltune.it.contract;

import dev.pooltune.it.harness.Artifacts;
import java.nio.file.Path;
import java.util.List;

/** The library as an application depends on it. */
public final class Library {
  private Library() {}

  public static List<Path> classPath() {
    return Artifacts.dependencies("pooltune-core", "HdrHistogram");
  }
}
