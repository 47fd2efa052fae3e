package dev.pooltune.agent.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.PoolSnapshot;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import javax.swing.JPanel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Slow only in that it needs fonts, which a bare JDK lacks. */
@Tag("slow")
class PoolChartTest {
  private static final double[] SCALES = {Double.NaN, 0, 1e-4, 1, 999, 119_000, 7e6, 2e9};

  /** XChart searches for ticks without a bound, and would take JConsole's event thread with it. */
  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anyValuesArePaintedAtAnySize() {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      History history = new History();
      double scale = SCALES[round % SCALES.length];
      boolean steady = random.nextBoolean();
      int samples = 1 + random.nextInt(round % 3 == 0 ? 3 : 150);
      for (int sample = 0; sample < samples; sample++) {
        double wait = steady ? scale * sample : scale * random.nextDouble();
        Map<String, Object> values = Map.of("objectName", "mail", "QueueWaitMillisP99", wait);
        history.record(List.of(new PoolSnapshot(values)), sample * 2_000L);
      }
      PoolChart chart =
          new PoolChart(
              "Times",
              random.nextBoolean() ? Formats::duration : Formats::decimal,
              Gauge.WAIT,
              Gauge.RUN);
      chart.update(history.of("mail"), new TreeMap<>(Map.of(0L, "corePoolSize: 1 -> 2")));

      JPanel panel = chart.panel();
      panel.setSize(1 + random.nextInt(600), 1 + random.nextInt(300));
      panel.doLayout();
      panel.paint(new BufferedImage(600, 300, BufferedImage.TYPE_INT_RGB).createGraphics());

      assertThat(panel.getAccessibleContext().getAccessibleDescription())
          .endsWith("Run -. Changed: corePoolSize: 1 -> 2");
    }
  }
}
