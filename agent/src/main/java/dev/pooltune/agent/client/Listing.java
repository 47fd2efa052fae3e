package dev.pooltune.agent.client;

import java.util.Collections;
import java.util.List;

/** The lists that cost the host something to make, so each is asked for by itself. */
public enum Listing {
  FAILURES("Failures", "Failures", "No failure has been seen."),
  QUEUED_TASKS("QueuedTasks", "Queued tasks", "No task is waiting."),
  RUNNING_TASKS("RunningTasks", "Running tasks", "No task is running.");

  private final String attribute;
  private final String title;
  private final String whenEmpty;

  Listing(String attribute, String title, String whenEmpty) {
    this.attribute = attribute;
    this.title = title;
    this.whenEmpty = whenEmpty;
  }

  public String attribute() {
    return attribute;
  }

  public String title() {
    return title;
  }

  /** The entries as a person should see them. */
  public List<String> forPeople(List<String> entries) {
    if (entries.isEmpty()) {
      return Collections.singletonList(whenEmpty);
    }
    return this == RUNNING_TASKS ? Stacks.grouped(entries) : entries;
  }
}
