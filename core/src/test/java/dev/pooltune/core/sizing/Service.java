package dev.pooltune.core.sizing;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;

/** What simulated tasks call. It keeps the clock, and jumps from one event to the next. */
final class Service {
  private record Call(double doneAt, Runnable then) {}

  private record Timer(double at, Runnable action) {}

  /** The callers that it serves at full speed. */
  int places = Integer.MAX_VALUE;

  /** Whether further callers stand in line, as for a lock, or share the places, as on a CPU. */
  boolean hasLine;

  /** How much longer everything takes for each further set of callers as large as the places. */
  double crowding;

  double now;

  /** For the sizers of all pools that call it. */
  final AtomicLong shared = new AtomicLong();

  /** The work that a call which had been served from the start would have got done. */
  private double work;

  private final Queue<Call> served = new PriorityQueue<>(Comparator.comparingDouble(Call::doneAt));
  private final Queue<Runnable> line = new ArrayDeque<>();
  private final Queue<Timer> timers = new PriorityQueue<>(Comparator.comparingDouble(Timer::at));

  void call(double seconds, Runnable then) {
    if (hasLine && served.size() >= places) {
      line.add(() -> call(seconds, then));
    } else {
      served.add(new Call(work + seconds, then));
    }
  }

  void after(double seconds, Runnable action) {
    timers.add(new Timer(now + seconds, action));
  }

  double shareInLine() {
    return line.size() / Math.max(1.0, line.size() + served.size());
  }

  void run(double seconds) {
    double end = now + seconds;
    while (now < end) {
      double crowd = Math.max(1, (double) served.size() / places);
      double speed = 1 / crowd / (1 + crowding * (crowd - 1));
      double timerAt = timers.isEmpty() ? end : Math.min(end, timers.element().at());
      double doneAt = served.isEmpty() ? end : now + (served.element().doneAt() - work) / speed;
      double next = Math.min(timerAt, doneAt);
      work += (next - now) * speed;
      now = next;
      if (doneAt < timerAt) {
        Call done = served.remove();
        if (!line.isEmpty()) {
          line.remove().run();
        }
        done.then().run();
      } else if (now < end) {
        timers.remove().action().run();
      }
    }
  }
}
