package dev.pooltune.agent.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
  @ParameterizedTest
  @CsvSource({
    "NaN, -",
    "0, 0",
    "0.0421, 42.1us",
    "12.345, 12.3ms",
    "250, 250ms",
    "1500, 1.5s",
    "90000, 90s",
    "600000, 10m",
    "9000000, 2.5h"
  })
  void aDurationHasThreeDigitsAndAUnit(double millis, String text) {
    assertThat(Formats.duration(millis)).isEqualTo(text);
  }

  @Test
  void whatAPoolCannotMeasureIsNeverZero() {
    PoolSnapshot pool = new PoolSnapshot(Map.of("QueueLength", -1, "Utilization", Double.NaN));

    assertThat(Gauge.values()).allMatch(gauge -> gauge.text(pool).equals("-"));
  }

  @Test
  void hostTextKeepsItsLettersAndLosesItsPowers() {
    String letters = "gr\u00fc\u00df \u6c60 \ud83d\ude00";
    String controls = new String(new char[] {0x1b, 0x9b, 0x202e});

    assertThat(Lines.of(letters + "\r\n\t" + controls + "\n"))
        .containsExactly(letters, "    \\u001b\\u009b\\u202e");
  }

  @Test
  void troubledPoolsComeFirstAndSiblingsInTheirOrder() {
    Stream<PoolSnapshot> pools =
        Stream.of("mail-10", "Zebra", "mail-2", "mail", "web")
            .map(name -> new PoolSnapshot(Map.of("name", name, "Healthy", !name.equals("web"))));

    assertThat(pools.sorted(PoolSnapshot.TROUBLED_FIRST).map(PoolSnapshot::name))
        .containsExactly("web", "mail", "mail-2", "mail-10", "Zebra");
  }

  @Test
  void leakedPoolsDoNotBuryASaturatedOne() {
    PoolSnapshot leaked =
        new PoolSnapshot(
            Map.of("name", "a", "Healthy", false, "FindingCodes", new String[] {"LEAK"}));
    PoolSnapshot saturated =
        new PoolSnapshot(
            Map.of("name", "b", "Healthy", false, "FindingCodes", new String[] {"SATURATED"}));

    assertThat(Stream.of(leaked, saturated).sorted(PoolSnapshot.TROUBLED_FIRST))
        .containsExactly(saturated, leaked);
  }

  @Test
  void aCulpritComesBeforeItsVictimsAndARingEnds() {
    List<PoolSnapshot> pools =
        Stream.of("api>orders", "batch>db", "db>", "orders>db", "ping>pong", "pong>ping", "x>gone")
            .map(edge -> edge.split(">", -1))
            .map(edge -> new PoolSnapshot(Map.of("name", edge[0], "WaitsOn", edge[1])))
            .toList();

    assertThat(Culprits.first(pools, pools))
        .extracting(PoolSnapshot::name)
        .containsExactly("db", "orders", "api", "batch", "pong", "ping", "x");
  }

  @Test
  void equalStacksAreShownOnce() {
    List<String> workers =
        List.of("a\n at sleep", "b\n at lock", "c\n at lock", "d\n at lock", "e\n at lock", "f");

    assertThat(Stacks.grouped(workers))
        .containsExactly(
            "4 workers have the same stack:\n  b\n  c\n  d\n  and 1 more\n at lock",
            "a\n at sleep",
            "f");
  }

  @Test
  void theStatusNamesEachCode() {
    String[] codes = {"PERIODIC_TASK_DIED", "STUCK"};

    assertThat(new PoolSnapshot(Map.of("Healthy", false, "FindingCodes", codes)).status())
        .isEqualTo("PERIODIC_TASK_DIED,STUCK");
  }

  @Test
  void changesAreTimedByThisMachinesClock() {
    Map<String, Object> values =
        Map.of(
            "Changes", new String[] {"1970-01-01T00:00:09Z core", "1970-01-01T00:00:09Z maximum"},
            "ChangeTimesMillis", new long[] {9_000, 9_000},
            "ClockMillis", 10_000L);

    assertThat(new PoolDetails(values, Set.of(), 3_000).changesByTime())
        .isEqualTo(Map.of(2_000L, "core; maximum"));
  }
}
