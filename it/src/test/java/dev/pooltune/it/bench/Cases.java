package dev.pooltune.it.bench;

import static dev.pooltune.it.bench.fork.Call.EXECUTE;
import static dev.pooltune.it.bench.fork.Call.SUBMIT;
import static dev.pooltune.it.bench.fork.Shape.UNBOUNDED;
import static dev.pooltune.it.bench.fork.Work.BLOCKING;
import static dev.pooltune.it.bench.fork.Work.EMPTY;
import static dev.pooltune.it.bench.fork.Work.HUNDRED_MICROSECONDS;
import static dev.pooltune.it.bench.fork.Work.ONE_MICROSECOND;

import dev.pooltune.it.bench.Row.Case;
import dev.pooltune.it.bench.fork.Call;
import dev.pooltune.it.bench.fork.Shape;
import dev.pooltune.it.bench.fork.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The cases of the JMH rows.
 *
 * @param full whether to take every combination of the dimensions, and measure each for longer,
 *     rather than a subset in which each value occurs
 */
record Cases(boolean full) {
  static final List<Integer> WORKERS = List.of(1, 2, 8, 32, 200);

  private static final List<Integer> SUBMITTERS = List.of(1, 2, 8);
  private static final List<Call> CALLS = List.of(Call.values());
  private static final List<Shape> ADOPTED = List.of(UNBOUNDED, Shape.BOUNDED);
  private static final String BATCH = "batch";
  private static final String ROUND_TRIP = "roundTrip";

  List<Case> emptyTasks() {
    return grid(BATCH, ADOPTED, List.of(EMPTY), SUBMITTERS);
  }

  List<Case> roundTrips() {
    return grid(ROUND_TRIP, ADOPTED, List.of(EMPTY), List.of(1));
  }

  List<Case> longTasks() {
    if (full) {
      return grid(
          BATCH, ADOPTED, List.of(ONE_MICROSECOND, HUNDRED_MICROSECONDS, BLOCKING), SUBMITTERS);
    }
    return List.of(
        pool(BATCH, UNBOUNDED, 2, 1, ONE_MICROSECOND, EXECUTE),
        pool(BATCH, Shape.BOUNDED, 32, 8, ONE_MICROSECOND, Call.COMPLETABLE_FUTURE),
        pool(BATCH, UNBOUNDED, 8, 2, HUNDRED_MICROSECONDS, SUBMIT),
        pool(BATCH, Shape.BOUNDED, 1, 1, HUNDRED_MICROSECONDS, EXECUTE),
        pool(BATCH, Shape.BOUNDED, 32, 1, BLOCKING, SUBMIT),
        pool(BATCH, UNBOUNDED, 200, 8, BLOCKING, EXECUTE));
  }

  List<Case> otherPools() {
    List<Shape> shapes = new ArrayList<>(List.of(Shape.values()));
    shapes.removeAll(ADOPTED);
    List<Case> cases = new ArrayList<>();
    if (full) {
      cases.addAll(grid(BATCH, shapes, List.of(EMPTY), SUBMITTERS));
      cases.addAll(grid(ROUND_TRIP, ADOPTED, List.of(EMPTY), List.of(2, 8)));
      return cases;
    }
    for (int turn = 0; turn < shapes.size(); turn++) {
      cases.add(
          pool(
              BATCH,
              shapes.get(turn),
              pick(List.of(8, 2), turn),
              pick(List.of(2, 1), turn / 2),
              EMPTY,
              pick(CALLS, turn)));
    }
    // With many more threads than CPUs, the JDK's pool is at its best on these queues.
    cases.add(pool(BATCH, Shape.ARRAY_QUEUE, 32, 8, EMPTY, EXECUTE));
    cases.add(pool(BATCH, Shape.PRIORITY_QUEUE, 32, 8, EMPTY, EXECUTE));
    cases.add(pool(ROUND_TRIP, Shape.CACHED, 1, 1, EMPTY, SUBMIT));
    cases.add(pool(ROUND_TRIP, UNBOUNDED, 8, 8, EMPTY, SUBMIT));
    return cases;
  }

  List<Case> oneCpu() {
    if (full) {
      List<Case> cases = new ArrayList<>(emptyTasks());
      cases.addAll(roundTrips());
      return cases;
    }
    return List.of(
        pool(BATCH, UNBOUNDED, 2, 1, EMPTY, EXECUTE),
        pool(BATCH, Shape.BOUNDED, 32, 2, ONE_MICROSECOND, SUBMIT),
        pool(ROUND_TRIP, UNBOUNDED, 8, 1, EMPTY, SUBMIT));
  }

  List<Case> paced() {
    return List.of(paced(8, 50), paced(2, 200), paced(32, 1000));
  }

  List<Case> whileRead() {
    Case busy = pool(BATCH, UNBOUNDED, 8, 2, EMPTY, EXECUTE);
    return List.of(new Case(busy.label(), busy.request() + timing(1000)));
  }

  /** Each is long enough for sampling to have begun, and to go on throughout. */
  List<Case> whileProfiled() {
    return Stream.of(
            pool(BATCH, UNBOUNDED, 8, 2, EMPTY, EXECUTE),
            pool(BATCH, UNBOUNDED, 8, 2, HUNDRED_MICROSECONDS, SUBMIT),
            pool(BATCH, UNBOUNDED, 200, 8, BLOCKING, EXECUTE))
        .map(busy -> new Case(busy.label(), busy.request() + " warmUpMillis=1500 millis=2000"))
        .toList();
  }

  List<Case> otherEngines() {
    return Stream.of("JDK", "Tomcat", "Jetty", "JBoss")
        .map(
            engine ->
                new Case(
                    engine,
                    "measure=relay workers=1 warmUpMillis=1000 millis=500 library="
                        + engine.toUpperCase(Locale.ROOT)))
        .toList();
  }

  List<Case> alone(String label, String benchmark) {
    return List.of(new Case(label, "measure=" + benchmark + timing(500)));
  }

  /** So few pools are made a second that the JIT compiler needs several to finish. */
  List<Case> shortLived() {
    String request = "measure=shortLivedPool millis=500 warmUpMillis=";
    return List.of(new Case("make, run one task, shut down", request + 6000));
  }

  private Case paced(int workers, int pauseMicros) {
    return new Case(
        workers + " workers, a pause of " + pauseMicros + " µs after each task",
        "measure=paced workers=" + workers + " pauseMicros=" + pauseMicros + timing(300));
  }

  /**
   * Every pair of worker and submitter counts; shapes and calls take turns unless {@link #full}.
   */
  private List<Case> grid(
      String measure, List<Shape> shapes, List<Work> works, List<Integer> submitterCounts) {
    List<Case> cases = new ArrayList<>();
    for (Work work : works) {
      for (int submitters : submitterCounts) {
        for (int workers : WORKERS) {
          int turn = cases.size();
          for (Shape shape : full ? shapes : List.of(pick(shapes, turn))) {
            for (Call call : full ? CALLS : List.of(pick(CALLS, turn))) {
              cases.add(pool(measure, shape, workers, submitters, work, call));
            }
          }
        }
      }
    }
    return cases;
  }

  private Case pool(
      String measure, Shape shape, int workers, int submitters, Work work, Call call) {
    String label =
        "%s → %s, %s, %s%s%s"
            .formatted(
                submitters,
                shape == Shape.CACHED ? "any" : workers,
                shape,
                call,
                work == EMPTY ? "" : ", " + work,
                measure.equals(ROUND_TRIP) ? ", waiting" : "");
    return new Case(
        label.toLowerCase(Locale.ROOT).replace('_', ' '),
        "measure=%s shape=%s workers=%s submitters=%s work=%s call=%s%s"
            .formatted(measure, shape, workers, submitters, work, call, timing(160)));
  }

  private String timing(int millis) {
    return full ? " warmUpMillis=500 millis=1000" : " warmUpMillis=100 millis=" + millis;
  }

  private static <T> T pick(List<T> values, int turn) {
    return values.get(turn % values.size());
  }
}
