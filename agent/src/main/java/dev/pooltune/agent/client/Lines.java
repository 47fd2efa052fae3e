package dev.pooltune.agent.client;

import dev.pooltune.core.support.HostText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lays out text. */
public final class Lines {
  private Lines() {}

  /**
   * The lines of a text from the host that is meant to have several, such as a stack trace.
   * Characters that do not print become Unicode escapes, which mean the same in JSON and in a
   * settings file.
   */
  public static List<String> of(String text) {
    List<String> lines = new ArrayList<>();
    for (String line : text.split("\r?\n", -1)) {
      lines.add(HostText.oneLine(line.replace("\t", "    ")));
    }
    return text.endsWith("\n") ? lines.subList(0, lines.size() - 1) : lines;
  }

  public static String spaces(int count) {
    return String.join("", Collections.nCopies(Math.max(0, count), " "));
  }
}
