package dev.pooltune.core.profile;

import dev.pooltune.core.stats.WorkerSnapshot;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Has one pool's workers sampled, while it is in trouble or an operator asks. Thread-safe. */
public final class Profiler {
  /** The workers that rounds pick from until the next tick. More would add memory, not accuracy. */
  private static final int CANDIDATES = 64;

  /** The weight that samples keep at each tick: they halve in three seconds. */
  private static final double RETAINED = 0.8;

  /** The same for a client that keeps asking: they halve in half a minute. */
  private static final double RETAINED_FOR_CLIENT = 0.977;

  /** Where many pools share the budget, each has few samples, and those must last. */
  private static final int SAMPLES_NEVER_FADED = 40;

  private static final long CLIENT_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** A pool that is no longer ticked has ended. */
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Sampler sampler;
  private final Tally recent = new Tally(false);
  private final List<Tally> operations = new CopyOnWriteArrayList<>();
  private volatile @Nullable Tally forClient;
  private volatile long clientAskedNanos;
  private volatile boolean troubled;
  private volatile long toldNanos;
  private volatile List<WeakReference<Thread>> candidates = Collections.emptyList();

  public Profiler(Sampler sampler) {
    this.sampler = sampler;
  }

  /** Called once a second. Returns whether anyone still wants samples. */
  public boolean tick(List<WorkerSnapshot> workers, boolean troubled, long nowNanos) {
    this.troubled = troubled;
    if (recent.samples() > SAMPLES_NEVER_FADED) {
      recent.fade(RETAINED);
    }
    Tally client = forClient;
    if (client != null && nowNanos - clientAskedNanos > CLIENT_PATIENCE_NANOS) {
      forClient = null;
    } else if (client != null) {
      client.fade(RETAINED_FOR_CLIENT);
    }
    follow(workers, nowNanos);
    return isWanted(nowNanos);
  }

  /** Drops the recent samples, which a change of size has outdated. */
  public void restart() {
    recent.fade(0);
  }

  /** Of about the last five seconds. */
  public Profile recent() {
    return recent.profile();
  }

  /** What was seen since a client began to ask. Sampling goes on for five seconds more. */
  public Profile ask(List<WorkerSnapshot> workers, long nowNanos) {
    clientAskedNanos = nowNanos;
    Tally client = forClient;
    if (client == null) {
      client = new Tally(true);
      forClient = client;
    }
    follow(workers, nowNanos);
    return client.profile();
  }

  /** Begins a profile of its own, which the caller must close. */
  public Recording record(List<WorkerSnapshot> workers, long nowNanos) {
    Recording recording = new Recording();
    operations.add(recording.tally);
    follow(workers, nowNanos);
    return recording;
  }

  private void follow(List<WorkerSnapshot> workers, long nowNanos) {
    List<WeakReference<Thread>> chosen = new ArrayList<>();
    for (WorkerSnapshot worker : someOf(workers, CANDIDATES)) {
      chosen.add(new WeakReference<>(worker.thread()));
    }
    candidates = chosen;
    toldNanos = nowNanos;
    if (isWanted(nowNanos)) {
      sampler.add(this);
    }
  }

  boolean isAsked() {
    return forClient != null || !operations.isEmpty();
  }

  public boolean isWanted(long nowNanos) {
    return (troubled || isAsked()) && nowNanos - toldNanos < SILENCE_NANOS;
  }

  /** Idle workers are picked like busy ones, since only a stack can tell which is which by now. */
  List<Thread> pick(int most) {
    List<Thread> picked = new ArrayList<>();
    someOf(candidates, most).forEach(candidate -> picked.add(candidate.get()));
    picked.removeIf(Objects::isNull);
    return picked;
  }

  private <T> List<T> someOf(List<T> all, int most) {
    List<T> shuffled = new ArrayList<>(all);
    int count = Math.min(most, all.size());
    for (int index = 0; index < count; index++) {
      Collections.swap(shuffled, index, index + (int) (sampler.random() * (all.size() - index)));
    }
    return shuffled.subList(0, count);
  }

  void record(List<Thread> picked, Snapshot snapshot) {
    List<Tally> tallies = new ArrayList<>(operations);
    tallies.add(recent);
    Tally client = forClient;
    if (client != null) {
      tallies.add(client);
    }
    for (Thread worker : picked) {
      Stack stack = snapshot.of(worker);
      if (stack != null) {
        Sighting sighting = snapshot.describe(stack);
        tallies.forEach(tally -> tally.add(sighting, stack));
      }
    }
  }

  /** The samples between its beginning and its end. */
  public final class Recording implements AutoCloseable {
    private final Tally tally = new Tally(false);

    public Profile profile() {
      return tally.profile();
    }

    @Override
    public void close() {
      operations.remove(tally);
    }
  }
}
