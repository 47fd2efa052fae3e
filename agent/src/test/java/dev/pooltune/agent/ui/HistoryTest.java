package dev.pooltune.agent.ui;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.PoolSnapshot;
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

  private void recordRejected(long count, long timeMillis) {
    Map<String, Object> values = Map.of("objectName", "mail", "RejectedTaskCount", count);
    history.record(List.of(new PoolSnapshot(values)), timeMillis);
  }
}
