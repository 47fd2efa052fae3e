package dev.pooltune.it.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A JDK to fork: the one that runs the tests, or one named by {@code JDK<feature>_HOME}. */
public record Jdk(int feature, Path home) {
  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /** Oldest first. For {@code @MethodSource("dev.pooltune.it.harness.Jdk#all")}. */
  public static List<Jdk> all() {
    Map<Integer, Jdk> found = new TreeMap<>();
    System.getenv()
        .forEach(
            (name, home) -> {
              if (name.matches("JDK\\d+_HOME")) {
                int feature = Integer.parseInt(name.replaceAll("\\D", ""));
                found.put(feature, new Jdk(feature, Path.of(home)));
              }
            });
    found.put(current().feature(), current());
    return List.copyOf(found.values());
  }

  /** The JDKs at hand in a range of feature releases, both ends included. */
  public static List<Jdk> between(int oldest, int newest) {
    return all().stream().filter(jdk -> jdk.feature >= oldest && jdk.feature <= newest).toList();
  }

  /** A program in this JDK's {@code bin} folder. */
  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  @Override
  public String toString() {
    return "JDK " + feature;
  }
}
