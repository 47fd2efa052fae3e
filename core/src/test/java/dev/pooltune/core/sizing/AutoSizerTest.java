package dev.pooltune.core.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.sizing.SizedPool.Scatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Generated loads whose best size is known. Each kind may miss in a stated share of its seeds. */
class AutoSizerTest {
  private static final int SEEDS = Integer.getInteger("seeds", 30);
  private static final int MOST = 400;

  private Random random;

  @Test
  void aTenfoldStepIsMetWithinThreeSeconds() {
    holds(
        0,
        pool -> {
          pool.runSeconds = between(0.005, 0.1);
          double needed = between(10, 60);
          pool.perSecond = needed / pool.runSeconds / 10;
          pool.arrivals();
          pool.run(between(25, 35));
          pool.perSecond *= 10;
          pool.run(3);
          return pool.size >= needed && pool.queueLength() < pool.size;
        });
  }

  @Test
  void aServiceThatGetsSlowerGetsMoreThreads() {
    holds(
        0,
        pool -> {
          pool.runSeconds = between(0.01, 0.1);
          pool.perSecond = between(2, 12) / pool.runSeconds;
          pool.arrivals();
          pool.run(between(20, 30));
          pool.runSeconds *= between(3, 20);
          pool.run(5 + 15 * pool.runSeconds);
          return pool.size >= pool.perSecond * pool.runSeconds && pool.queueLength() < pool.size;
        });
  }

  @Test
  void settlesBehindALockOrAConnectionPool() {
    settles(service -> service.hasLine = true);
  }

  @Test
  void settlesOnSharedProcessors() {
    settles(service -> service.crowding = 0);
  }

  @Test
  void settlesOnADatabaseThatSlowsAsCallersAreAdded() {
    settles(service -> service.crowding = between(0.1, 1));
  }

  /** From any start, and with callers that wait for their answers or do not. */
  private void settles(Consumer<Service> kind) {
    holds(
        0.05,
        pool -> {
          int best = (int) between(1, 40);
          pool.service.places = best;
          kind.accept(pool.service);
          pool.runSeconds = best / between(100, 600);
          pool.size = random.nextBoolean() ? 1 : (int) (best * between(2, 8));
          if (random.nextBoolean()) {
            pool.callers((int) (best * between(3, 10)));
          } else {
            pool.perSecond = best / pool.runSeconds * between(1.1, 2);
            pool.arrivals();
          }
          pool.run(60);
          double done = pool.run(30);
          return pool.meanSize(30) <= Math.max(best * 1.5, best + 1)
              && done >= 0.75 * best / pool.runSeconds;
        });
  }

  @Test
  void aBurstDoesNotCollapseADatabase() {
    holds(
        0.05,
        pool -> {
          pool.service.places = (int) between(4, 30);
          pool.service.crowding = between(0.3, 1);
          double capacity = between(200, 600);
          pool.runSeconds = pool.service.places / capacity;
          pool.perSecond = capacity / 2;
          pool.arrivals();
          pool.run(between(20, 30));
          for (int task = 0; task < capacity * 3; task++) {
            pool.submit(() -> {});
          }
          // The best size would take six seconds.
          pool.run(18);
          return pool.queueLength() < capacity / 5;
        });
  }

  @Test
  void holdsStillOnASteadyLoadAndComesDownAfterIt() {
    holds(
        0.05,
        pool -> {
          pool.runSeconds = between(0.02, 5);
          double busy = between(3, 10);
          pool.perSecond = 4 * busy / pool.runSeconds;
          pool.arrivals();
          pool.run(60 + 30 * pool.runSeconds);
          int steps = pool.steps.size();
          pool.run(60);
          boolean still = pool.steps.size() - steps <= 3;
          pool.perSecond /= 4;
          pool.run(60);
          // Arrivals at random moments need this many for few of them to wait.
          return still && pool.size <= 2 * (busy + 1.5 * Math.sqrt(busy));
        });
  }

  @Test
  void copesWithTasksOfAMillisecondAndOfFiveSeconds() {
    holds(
        0,
        pool -> {
          boolean brief = random.nextInt(4) == 0;
          pool.runSeconds = brief ? 0.001 : 5;
          double needed = brief ? between(5, 8) : between(10, 100);
          pool.perSecond = needed / pool.runSeconds;
          pool.arrivals();
          pool.run(brief ? 3 : 100);
          return pool.size >= needed && pool.queueLength() < 2 * pool.size;
        });
  }

  @Test
  void servesCallersThatWaitOrRunTheirOwnTasks() {
    holds(
        0.05,
        pool -> {
          pool.runSeconds = between(0.05, 0.5);
          int callers = (int) between(20, 100);
          pool.capacity = random.nextBoolean() ? 5 : pool.capacity;
          pool.callers(callers);
          pool.run(30);
          return pool.run(20) >= 0.75 * callers / pool.runSeconds && pool.size <= 2 * callers;
        });
  }

  @Test
  void hungTasksDoNotRunItToTheBound() {
    holds(
        0,
        pool -> {
          pool.runSeconds = between(0.01, 0.2);
          pool.perSecond = between(2, 10) / pool.runSeconds;
          pool.arrivals();
          pool.run(between(20, 30));
          int before = pool.size;
          pool.task = neverCalled -> {};
          pool.run(60);
          return pool.size <= 6 * before + 5;
        });
  }

  @Test
  void twoPoolsThatShareABottleneckDoNotDriveEachOtherUp() {
    holds(
        0.05,
        pool -> {
          int places = (int) between(6, 30);
          pool.service.places = places;
          pool.service.hasLine = random.nextBoolean();
          SizedPool other = like(pool);
          for (SizedPool each : List.of(pool, other)) {
            each.runSeconds = places / 300.0;
            each.callers(MOST);
          }
          pool.run(240);
          return pool.meanSize(60) + other.meanSize(60) <= 3 * places;
        });
  }

  @Test
  void aPoolThatWaitsForAnotherDoesNotOutgrowIt() {
    holds(
        0.1,
        pool -> {
          int places = (int) between(4, 30);
          pool.service.places = places;
          SizedPool inner = like(pool);
          inner.runSeconds = places / 300.0;
          pool.task = inner::submit;
          pool.profiled = true;
          pool.waitsFor = Wait.Kind.FUTURE;
          pool.callers(MOST);
          pool.run(120);
          return pool.run(30) >= 0.7 * 300
              && Math.max(pool.meanSize(30), inner.meanSize(30)) <= 1.5 * 1.5 * places;
        });
  }

  private SizedPool like(SizedPool pool) {
    SizedPool other = new SizedPool(pool.service, random, 4, "1.." + MOST);
    other.scatter = pool.scatter;
    other.profiled = pool.profiled;
    return other;
  }

  private void holds(double mayMiss, Predicate<SizedPool> scenario) {
    List<String> misses = new ArrayList<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      // The first numbers from neighbouring seeds are alike.
      random = new Random(new Random(seed).nextLong());
      SizedPool pool = new SizedPool(new Service(), random, 4, "1.." + MOST);
      pool.scatter = List.of(Scatter.values()).get(seed % 3);
      pool.profiled = seed % 2 == 0;
      if (!scenario.test(pool)) {
        misses.add("seed " + seed + ", " + pool + "\n");
      }
    }
    assertThat(misses).hasSizeLessThanOrEqualTo((int) Math.ceil(mayMiss * SEEDS));
  }

  /** Each doubling is as likely as any other. */
  private double between(double least, double most) {
    return least * Math.pow(most / least, random.nextDouble());
  }
}
