package dev.pooltune.agent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.agent.client.PoolSnapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TextTableTest {
  private static final Terminal PLAIN = new Terminal(false, false);

  private final List<PoolSnapshot> pools =
      List.of(
          new PoolSnapshot(
              Map.of(
                  "name",
                  "ReconciliationService.startNightlyWorkers-12",
                  "Healthy",
                  false,
                  "FindingCodes",
                  new String[] {"SATURATED", "MAX_UNREACHABLE"},
                  "QueueLength",
                  12_345)),
          new PoolSnapshot(Map.of("name", "mail", "QueueCapacity", Integer.MAX_VALUE)));

  @Test
  void fitsEveryWidthAndKeepsWhatTellsPoolsApart() {
    for (int columns = 40; columns <= 200; columns++) {
      int limit = columns;
      List<String> lines = new TextTable(pools).fitTo(columns).render(PLAIN);

      assertThat(lines).as("%d columns", columns).allMatch(line -> line.length() <= limit);
      assertThat(lines.get(1)).startsWith("Rec").contains("-12 ", "SATURAT", "12345");
    }
  }

  @Test
  void cutsNothingThatFits() {
    assertThat(new TextTable(pools).fitTo(200).render(PLAIN))
        .isEqualTo(new TextTable(pools).render(PLAIN));
  }

  @Test
  void wideCharactersTakeTwoCells() {
    PoolSnapshot pool = new PoolSnapshot(Map.of("name", "\u7ebf\u7a0b\u6c60"));

    List<String> lines = new TextTable(List.of(pool)).render(PLAIN);

    assertThat(lines.get(0)).startsWith("NAME    STATUS");
    assertThat(lines.get(1)).startsWith(pool.name() + "  OK");
  }
}
