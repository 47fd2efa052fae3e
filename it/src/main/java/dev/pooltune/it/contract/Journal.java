package dev.pooltune.it.contract;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What happened during one step of a scenario. The order of events within a thread is kept. The
 * order between threads, and which idle worker took a task, are left out: the JDK promises neither.
 */
final class Journal {
  private final Thread caller = Thread.currentThread();
  private final Map<Object, List<String>> eventsByActor = new HashMap<>();
  private int eventCount;
  private boolean callerMuted;

  /** Notes an event of the current thread, if that is the scenario's, a worker or the agent's. */
  void note(String event) {
    note(Thread.currentThread(), event);
  }

  /** Notes an event that either the caller or a worker may come to first. */
  void noteFromAnyThread(String event) {
    note(this, event);
  }

  private synchronized void note(Object actor, String event) {
    Thread thread = Thread.currentThread();
    boolean heard =
        isCaller()
            ? !callerMuted
            : thread instanceof WorkerThread || thread.getName().contains("pooltune");
    if (heard) {
      eventsByActor.computeIfAbsent(actor, unused -> new ArrayList<>()).add(event);
      eventCount++;
    }
  }

  boolean isCaller() {
    return Thread.currentThread().equals(caller);
  }

  /** Keeps the calls with which the scenario merely looks at the pool out of the transcript. */
  synchronized void muteCaller(boolean muted) {
    callerMuted = muted;
  }

  synchronized int eventCount() {
    return eventCount;
  }

  synchronized void print() {
    eventsByActor.entrySet().stream()
        .map(actor -> (caller.equals(actor.getKey()) ? "  caller " : "  other ") + actor.getValue())
        .sorted()
        .forEach(Scenarios::say);
    eventsByActor.clear();
  }
}
