package dev.pooltune.agent.client;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Shortens a list of workers' stacks: in a pool that is in trouble, most of them are equal. */
final class Stacks {
  private static final int WORKERS_NAMED = 3;

  private Stacks() {}

  /**
   * Takes entries of a heading and then frames, and gives each distinct stack once, under the
   * headings of its first few workers. The stack that most workers share comes first.
   */
  static List<String> grouped(List<String> workers) {
    Map<String, List<String>> headingsByStack = new LinkedHashMap<>();
    for (String worker : workers) {
      String heading = worker.split("\n", 2)[0];
      String stack = worker.substring(heading.length());
      headingsByStack.computeIfAbsent(stack, first -> new ArrayList<>()).add(heading);
    }
    return headingsByStack.entrySet().stream()
        .sorted((one, other) -> other.getValue().size() - one.getValue().size())
        .map(group -> describe(group.getValue(), group.getKey()))
        .collect(Collectors.toList());
  }

  private static String describe(List<String> headings, String stack) {
    if (headings.size() == 1 || stack.isEmpty()) {
      return String.join("\n", headings) + stack;
    }
    int named = Math.min(headings.size(), WORKERS_NAMED);
    return headings.size()
        + " workers have the same stack:\n  "
        + String.join("\n  ", headings.subList(0, named))
        + (named < headings.size() ? "\n  and " + (headings.size() - named) + " more" : "")
        + stack;
  }
}
