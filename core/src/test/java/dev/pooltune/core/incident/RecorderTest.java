package dev.pooltune.core.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.SampleFindings;
import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.pool.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openjdk.jol.info.GraphLayout;

class RecorderTest {
  private static final long SECOND = 1_000_000_000L;
  private static final long BOUND = 8_000_000;
  private static final List<Finding> NONE = List.of();
  private static final List<Finding> SATURATED = List.of(SampleFindings.of("SATURATED", "a lock"));
  private static final List<Finding> STUCK = List.of(SampleFindings.of("STUCK", "a socket"));

  /** Static, so that the recorder's memory does not include the test's. */
  private static final List<String> LOG = new ArrayList<>();

  private final Recorder recorder = new Recorder(BOUND, line -> LOG.add(line), false, 0);
  private final List<PoolRecord> pools = new ArrayList<>();
  private long now;

  RecorderTest() {
    LOG.clear();
  }

  @Test
  void anIncidentHasTwoLinesItsOnsetAndItsWorstMomentAndOutlivesItsPool() {
    addPools(1);
    for (int queued : new int[] {10, 50, 300, 120}) {
      tick(1, queued, pool -> SATURATED);
    }
    tick(1, 0, pool -> NONE);
    recorder.end(pools.get(0), now);

    assertThat(LOG).hasSize(2);
    assertThat(LOG.get(0)).matches("pool0: SATURATED began at \\S+Z: waiting for a lock. Find .*");
    assertThat(LOG.get(1)).matches("pool0: SATURATED ended at \\S+Z, after 4 s. Peak: 300 queued.");
    Map<?, ?> incident = incidents(0).get(0);
    assertThat(at(incident, "peak", "queued")).isEqualTo(300f);
    assertThat(at(incident, "onset", "load", "queued")).isEqualTo(10f);
    assertThat(at(incident, "worst", "load", "queued")).isEqualTo(300f);
    assertThat(at(incident, "worst", "profile", "samples")).isEqualTo(3L);
  }

  @Test
  void theFirstLineWaitsALittleForTheCause() {
    List<Finding> unexplained = List.of(SampleFindings.saturatedForNoKnownCause());
    addPools(3);
    tick(1, 5, pool -> unexplained);
    assertThat(LOG).isEmpty();

    tick(1, 5, List.of(SATURATED, NONE, unexplained)::get);
    tick(15, 5, List.of(SATURATED, NONE, unexplained)::get);
    assertThat(String.join("\n", LOG))
        .hasLineCount(4)
        .containsSubsequence(
            "pool0: SATURATED began",
            "a lock",
            "pool1: SATURATED began",
            "pool1: SATURATED ended",
            "pool2: SATURATED began");
  }

  @Test
  void aJumpOfTheWallClockMovesAllDatesAlike() {
    addPools(1);
    tick(1, 5, pool -> STUCK);
    tick(30, 0, pool -> NONE);

    for (long wallMillis : new long[] {1_800_000_000_000L, 86_400_000}) {
      assertThat(incidents(wallMillis).get(0).get("startMillis")).isEqualTo(wallMillis - 30_000);
      assertThat(incidents(wallMillis).get(0).get("endMillis")).isEqualTo(wallMillis);
      assertThat(
              (long[])
                  recorder.series(Set.of(1), new Dates(now, wallMillis)).get(0).get("timesMillis"))
          .startsWith(wallMillis - 30_000)
          .endsWith(wallMillis + 1_000);
    }
  }

  @Test
  void flappingIsOneIncidentOfFourLines() {
    addPools(1);
    for (int flap = 0; flap < 100; flap++) {
      tick(10, 5, pool -> SATURATED);
      tick(10, 0, pool -> NONE);
    }
    tick(60, 0, pool -> NONE);

    assertThat(incidents(0)).hasSize(1);
    assertThat(LOG).hasSize(4).last().asString().contains("33 min in which it came 100 times");
    tick(1, 5, pool -> SATURATED);
    assertThat(incidents(0)).hasSize(2);
  }

  @Test
  void aFloodIsCountedAndHidesNoFindingOfAnotherKind() {
    addPools(500);
    tick(1, 5, pool -> pool < 499 ? SATURATED : STUCK);
    for (int second = 1; second < 60; second++) {
      int phase = second;
      tick(1, 5, pool -> (pool + phase) % 7 == 0 ? NONE : pool % 2 == 0 ? SATURATED : STUCK);
    }

    assertThat(LOG).hasSizeLessThanOrEqualTo(36);
    assertThat(LOG.get(10)).startsWith("pool499: STUCK began");
    assertThat(LOG)
        .anyMatch(line -> line.matches("Too many .* \\d+ more SATURATED began.* pool10, .*"));
    assertThat(incidents(0)).hasSize(200);
  }

  @Test
  void aLeakIsOneIncidentOfItsSite() {
    recorder.tick(Map.of("Shop.pay", SampleFindings.of("LEAK", "pools")), now += SECOND);
    recorder.tick(Map.of(), now += SECOND);

    assertThat(incidents(0)).singleElement().extracting("pool").isEqualTo("Shop.pay");
    assertThat(LOG).hasSize(2);
  }

  @Test
  void aWatchedPoolGetsDetailWhereMemoryIsShort() {
    addPools(1_000);
    tick(30, 0, pool -> NONE);
    assertThat(pools.get(999).isDetailed()).isFalse();

    recorder.watch(pools.get(999), new Dates(now, 0));
    tick(1, 0, pool -> NONE);
    assertThat(pools.get(999).isDetailed()).isTrue();
  }

  @Tag("slow")
  @Test
  void tenThousandPoolsStayWithinTheBoundForAWeek() {
    addPools(10_000);
    List<Finding> wordy = List.of(SampleFindings.of("STUCK", "x".repeat(400)));
    for (int step = 0; step < 7 * 48; step++) {
      int first = 9_999 - step;
      boolean allAtOnce = step == 100;
      tick(1_800, step, pool -> allAtOnce || pool == first ? wordy : NONE);
      for (int index = step * 10; index < step * 10 + 10; index++) {
        recorder.end(pools.get(index), now);
        pools.set(index, recorder.add("later" + index, now));
      }
      if (allAtOnce || step == 7 * 48 - 1) {
        recorder.tick(Map.of(), now);
        GraphLayout memory = GraphLayout.parseInstance(recorder);
        assertThat(memory.totalSize()).isLessThan(BOUND);
        assertThat(memory.getClasses())
            .doesNotContain(FakePool.class, Reading.class, Finding.class, Thread.class);
      }
    }

    assertThat(incidents(0)).hasSize(200).last().extracting("worst").isNotNull();
    assertThat(pools.subList(10_000 - 7 * 48, 10_000 - 7 * 48 + 10))
        .allMatch(PoolRecord::isDetailed);
    assertThat(pools).filteredOn(pool -> pool.series != null).hasSizeGreaterThan(500);
  }

  private void addPools(int count) {
    IntStream.range(0, count).forEach(pool -> pools.add(recorder.add("pool" + pool, now)));
  }

  private void tick(int seconds, int queued, IntFunction<List<Finding>> findings) {
    now += seconds * SECOND;
    FakePool view = FakePool.fixed(2);
    view.length = () -> queued;
    Reading reading = new Reading(view, now);
    recorder.tick(Map.of(), now);
    for (int pool = 0; pool < pools.size(); pool++) {
      recorder.tick(pools.get(pool), reading, findings.apply(pool), this::largeProfile, now);
    }
  }

  private Map<String, Object> largeProfile() {
    return new LinkedHashMap<>(
        Map.of("samples", now / SECOND, "waits", List.of("\u20ac".repeat(12_000))));
  }

  private List<Map<?, ?>> incidents(long wallMillis) {
    return ((List<?>) recorder.history(new Dates(now, wallMillis)).get("incidents"))
        .stream().<Map<?, ?>>map(incident -> (Map<?, ?>) incident).toList();
  }

  private static Object at(Object nested, String... keys) {
    Object value = nested;
    for (String key : keys) {
      value = ((Map<?, ?>) value).get(key);
    }
    return value;
  }
}
