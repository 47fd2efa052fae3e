package dev.pooltune.agent.ui;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pooltune.agent.client.Fields;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.history.Load;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private final History history = new History();

  @Test
  void rejectionsAreARateWithAGapWhereContactWasLost() {
    recordRejected(100, 0);
    recordRejected(110, 2_000);
    history.interrupt();
    history.interrupt();
    recordRejected(500, 60_000);
    recordRejected(500, 62_000);

    assertThat(PoolChart.values(history.of("mail"), Gauge.REJECTED))
        .containsExactly(new Double[] {NaN, 5.0, NaN, NaN, 0.0});
  }

  @Test
  void forgetsOldSamplesAndEndedPools() {
    recordRejected(1, 0);
    recordRejected(2, 1_000);
    recordRejected(3, History.SPAN_MILLIS + 1);
    assertThat(history.of("mail"))
        .extracting(sample -> sample.value(Gauge.REJECTED))
        .containsExactly(2.0, 3.0);

    history.record(List.of(), History.SPAN_MILLIS + 2);
    assertThat(history.of("mail")).isEmpty();
  }

  @Test
  void theAgentsSeriesIsDrawnInStepsOnOurClock() {
    Map<String, Object> series = new HashMap<>();
    Load.NAMES.forEach(name -> series.put(name, new float[] {9, 4, 2, Float.NaN}));
    series.put("timesMillis", new long[] {0, 60_000, 120_000, 121_000});
    series.put("nowMillis", 121_000L);

    List<History.Sample> samples = History.of(new Fields(series), 31_000, 1_121_000);

    assertThat(samples)
        .extracting(sample -> sample.timeMillis)
        .containsExactly(1_090_000L, 1_119_999L, 1_120_000L, 1_120_999L);
    assertThat(PoolChart.values(samples, Gauge.QUEUED)).containsExactly(4, 4, 2, 2);
    assertThat(PoolChart.values(samples, Gauge.REJECTED)[3]).isCloseTo(2, within(1e-6));
  }

  private void recordRejected(long count, long timeMillis) {
    Map<String, Object> values = Map.of("objectName", "mail", "RejectedTaskCount", count);
    history.record(List.of(new PoolSnapshot(values)), timeMillis);
  }
}
