package dev.pooltune.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SeriesTest {
  private final Series series = new Series();

  /** Whatever detail comes and goes, a point is the peak of exactly the seconds that it spans. */
  @Test
  void eachPointOfTheLastDayIsThePeakOfItsSpan() {
    Random random = new Random(1);
    TreeMap<Long, Integer> queued = new TreeMap<>();
    long second = -100_000;
    while (second < 100_000) {
      second += random.nextInt(5_000) == 0 ? 3 + random.nextInt(4_000) : 1;
      queued.put(second, random.nextInt(500) == 0 ? random.nextInt(2_049) : random.nextInt(3));
      series.add(second, queued(queued.get(second)));
      if (random.nextInt(10_000) == 0) {
        series.setDetailed(!series.isDetailed());
      }
      if (random.nextInt(10_000) == 0) {
        assertPeaks(queued, second);
      }
    }
    assertPeaks(queued, second);
  }

  private void assertPeaks(NavigableMap<Long, Integer> queued, long now) {
    Map<String, Object> data = series.data(now, 0);
    long[] times = (long[]) data.get("timesMillis");
    float[] peaks = (float[]) data.get("queued");
    assertThat(times).isSorted().doesNotHaveDuplicates().endsWith((now + 1) * 1000);
    assertThat(times[0] / 1000).isLessThanOrEqualTo(queued.higherKey(now - Series.DAY_SECONDS));
    for (int point = 0; point < times.length - 1; point++) {
      int peak =
          queued.subMap(times[point] / 1000, times[point + 1] / 1000).values().stream()
              .reduce(-1, Math::max);
      assertThat(Float.isNaN(peaks[point]) ? -1 : peaks[point]).isEqualTo((float) peak);
    }
  }

  @Test
  void theLastMinutesAreKeptByTheSecondWithThreeDigits() {
    series.setDetailed(true);
    float[] values = {0, 0.00123f, 7, 123_456, 2e9f};
    for (int second = 0; second < 1_000; second++) {
      series.add(second, queued(values[second % values.length]));
    }

    float[] kept = (float[]) series.data(999, 0).get("queued");
    for (int age = 1; age <= 300; age++) {
      float value = values[(1_000 - age) % values.length];
      assertThat(kept[kept.length - 1 - age]).isBetween(value * 0.999f, value);
    }
  }

  private static Load queued(float length) {
    float[] figures = Load.unknownFigures();
    figures[Load.QUEUED] = length;
    return new Load(figures);
  }
}
