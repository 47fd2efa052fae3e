package dev.pooltune.core.profile;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads all of a JVM's stacks, within one budget, because each read stops the JVM.
 *
 * <p>A round is one pause, for a few threads. It is followed by a rest of at least 100 ms, and of
 * 200 times as long as it usually takes: at most 10 pauses and 5 ms a second, however many pools
 * take turns. While an operator asks for a profile, it is 40 pauses and 10 ms.
 */
public class Sampler {
  private static final long SHORTEST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int REST_PER_PAUSE = 200;
  private static final long SHORTEST_ASKED_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(25);
  private static final int ASKED_REST_PER_PAUSE = 100;

  private static final int THREADS_PER_ROUND = 24;

  public final Threads threads;
  private final Runnable wakeUp;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

  /** In the order of their turns. Guarded by this. */
  private final Set<Profiler> profilers = new LinkedHashSet<>();

  /** How long the last three reads took, the latest first. Guarded by this. */
  private final long[] readNanos = new long[3];

  // Of the latest read.
  private volatile long endedNanos;
  private volatile long pauseNanos = -1;
  private volatile double restFactor;

  /** Runs {@code wakeUp} when {@link #round} has something to do. */
  public Sampler(Threads threads, Runnable wakeUp) {
    this.threads = threads;
    this.wakeUp = wakeUp;
  }

  /** Has one worker looked at soon. The answer is null if it could not be seen in a task. */
  public void look(Thread worker, Consumer<@Nullable Sighting> answer) {
    requests.add(new Request(worker, answer));
    wakeUp.run();
  }

  void add(Profiler profiler) {
    boolean added;
    synchronized (this) {
      added = profilers.add(profiler);
    }
    if (added) {
      wakeUp.run();
    }
  }

  public synchronized boolean hasWork() {
    return !profilers.isEmpty() || !requests.isEmpty();
  }

  /** Reads some stacks if the budget allows it, and returns how soon to call again. */
  public long round(long nowNanos) {
    long restNanos = restLeft(nowNanos);
    if (restNanos > 0) {
      return restNanos;
    }
    List<Profiler> inTurn = takeTurns(nowNanos);
    int room = threads.pausesForEachStack() ? 1 : THREADS_PER_ROUND;
    List<Thread> wanted = new ArrayList<>();
    Map<Request, Thread> looks = new LinkedHashMap<>();
    while (looks.size() < (inTurn.isEmpty() ? room : (room + 1) / 2) && !requests.isEmpty()) {
      Request request = requests.remove();
      Thread worker = request.get();
      if (worker != null) {
        looks.put(request, worker);
        wanted.add(worker);
      }
    }
    Map<Profiler, List<Thread>> picks = new LinkedHashMap<>();
    for (Profiler profiler : inTurn) {
      int left = room - wanted.size();
      int share = (int) Math.ceil((double) left / (inTurn.size() - picks.size()));
      List<Thread> picked = profiler.pick(share);
      picks.put(profiler, picked);
      wanted.addAll(picked);
    }
    if (wanted.isEmpty()) {
      return SHORTEST_REST_NANOS;
    }
    try {
      Snapshot snapshot = read(wanted, nowNanos);
      looks.forEach(
          (request, worker) -> {
            Stack stack = snapshot.of(worker);
            request.sighting = stack == null ? null : snapshot.describe(stack);
          });
      picks.forEach((profiler, picked) -> profiler.record(picked, snapshot));
    } finally {
      // Also if the round has failed, since whoever still waits for an answer never asks again.
      for (Request request : looks.keySet()) {
        request.answer.accept(request.sighting);
      }
    }
    return Math.max(0, restLeft(endedNanos));
  }

  private synchronized long restLeft(long nowNanos) {
    long restNanos =
        profilers.stream().anyMatch(Profiler::isAsked)
            ? Math.max(SHORTEST_ASKED_REST_NANOS, pauseNanos * ASKED_REST_PER_PAUSE)
            : Math.max(SHORTEST_REST_NANOS, pauseNanos * REST_PER_PAUSE);
    return pauseNanos < 0 ? 0 : endedNanos + (long) (restNanos * restFactor) - nowNanos;
  }

  /** The pools of this round: those that an operator asks for, and then those next in line. */
  private synchronized List<Profiler> takeTurns(long nowNanos) {
    profilers.removeIf(profiler -> !profiler.isWanted(nowNanos));
    List<Profiler> inTurn = new ArrayList<>(profilers);
    inTurn.sort((one, other) -> Boolean.compare(other.isAsked(), one.isAsked()));
    int most = threads.pausesForEachStack() ? 1 : THREADS_PER_ROUND / 2;
    inTurn = inTurn.subList(0, Math.min(inTurn.size(), most));
    inTurn.forEach(profilers::remove);
    profilers.addAll(inTurn);
    return inTurn;
  }

  /** The stacks of all these workers for an operator, a few to a pause; null for an idle one. */
  public List<@Nullable Stack> stacksOf(List<Thread> workers) {
    List<@Nullable Stack> stacks = new ArrayList<>();
    for (int from = 0; from < workers.size(); from += THREADS_PER_ROUND) {
      List<Thread> some = workers.subList(from, Math.min(workers.size(), from + THREADS_PER_ROUND));
      Snapshot snapshot = read(some, System.nanoTime());
      some.forEach(worker -> stacks.add(snapshot.of(worker)));
    }
    return stacks;
  }

  private Snapshot read(List<Thread> wanted, long nowNanos) {
    long pausedBefore = threads.pausedNanos();
    Snapshot snapshot = new Snapshot(threads, wanted);
    long tookNanos = threads.pausedNanos() - pausedBefore;
    endedNanos = nowNanos + tookNanos;
    pauseNanos = usualPause(tookNanos);
    // Uneven, so that the rounds cannot fall in step with the tasks.
    restFactor = 1 + random() / 3;
    return snapshot;
  }

  /** The median forgives one read that waited for a garbage collection, but not a slow JVM. */
  private synchronized long usualPause(long latestNanos) {
    System.arraycopy(readNanos, 0, readNanos, 1, 2);
    readNanos[0] = latestNanos;
    long[] sorted = readNanos.clone();
    Arrays.sort(sorted);
    return sorted[1];
  }

  /** A simulation overrides it. */
  protected double random() {
    return ThreadLocalRandom.current().nextDouble();
  }

  private static final class Request extends WeakReference<Thread> {
    final Consumer<@Nullable Sighting> answer;
    @Nullable Sighting sighting;

    Request(Thread worker, Consumer<@Nullable Sighting> answer) {
      super(worker);
      this.answer = answer;
    }
  }
}
