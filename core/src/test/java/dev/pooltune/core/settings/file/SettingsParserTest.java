package dev.pooltune.core.settings.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsParserTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "mail.corePoolSize=16",
        "\uFEFFmail.corePoolSize=16\r\n",
        "# a remark = 1 \\\n! another\n\n\t mail . core-pool-size \t= 16 \r",
        "MAIL.CORE_POOL_SIZE=16",
        "mail.corePoolSize: 16",
        "mail.corePoolSize 16",
        "mail.corePoolSize: 16 # was=8",
        "mail.corePoolSize=16 # was=8",
        "mail.corePoolSize=\"16\"",
        "mail.corePoolSize\u00a0=\u00a016",
        "mail.corePoolSize=\\\n   16",
        "m\\u0061il.corePoolSize=16",
        "mail.corePoolSize=16\nmail.core-pool-size=16"
      })
  void theWayOfWritingMakesNoDifference(String text) {
    assertThat(values(text, "mail")).containsExactly(16);
  }

  @ParameterizedTest
  @ValueSource(strings = {"my pool", "host:8080", "Orders.start", "größe", "queue#1"})
  void aNameNeedsNoEscapes(String name) {
    assertThat(values(name + ".corePoolSize = 3", name)).containsExactly(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"=6 ", "=6", ": 6 ", ":6", " 6\t", "=\\\n  6 ", "=6 \\"})
  void aRemarkEndsWithItsLineWhateverItHolds(String value) {
    for (String remark :
        List.of("# see C:\\ops\\", "#C:\\users\\ops", "#was=4", "#mail.corePoolSize=4", "#")) {
      String text = "mail.corePoolSize" + value + remark + "\nsms.corePoolSize=3";

      assertThat(values(text, "mail")).as(text).containsExactly(6);
      assertThat(values(text, "sms")).as(text).containsExactly(3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"queue#1", "queue #1", "host:80#a", "db.policy worker #1"})
  void aNumberSignInANameStartsNoRemark(String name) {
    assertThat(values(name + ".corePoolSize=3 #was=4 \\", name)).containsExactly(3);
  }

  @Test
  void anErrorNamesTheLineTheKeyAndTheCause() {
    assertError("\nmail.threads=4", "line 2", "'mail.threads'", "no setting");
    assertError("corePoolSize=4", "line 1", "names no pool");
    assertError("mail.corePoolSize=-4", "'mail.corePoolSize'", "from 0");
    assertError("mail.queueCapacity=5,000", "'5,000'", "whole number");
    assertError("mail.maxPoolSize=4\nMail.maximumPoolSize=5", "line 2", "twice");
    assertError("mail\\u00.corePoolSize=4", "line 1", "\\uxxxx");
  }

  @Test
  void anExportMarksTheNamesThatDependOnCreationOrder() {
    Overrides three = Overrides.NONE.with(Setting.CORE_POOL_SIZE, 3);
    SettingsExport export = new SettingsExport();
    export.add(new PoolName("alike", 1), three);
    export.add(new PoolName("alike", 2), three);
    export.add(new PoolName("mail", 1), three);
    export.add(new PoolName("mail", 2), Overrides.NONE);
    export.add(new PoolName("pool-3-thread", 1), three);

    assertThat(export.text())
        .isEqualTo(
            """
            alike.corePoolSize=3
            # mail-1 depends on creation order, and may be another pool in the next run.
            mail-1.corePoolSize=3
            # pool-3-thread depends on creation order, and may be another pool in the next run.
            pool-3-thread.corePoolSize=3
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"q?", "q*", "*", "?q"})
  void anExportedNameIsNeverAGlob(String name) {
    SettingsExport export = new SettingsExport();
    export.add(new PoolName(name, 1), Overrides.NONE.with(Setting.CORE_POOL_SIZE, 3));
    export.add(new PoolName(name, 2), Overrides.NONE.with(Setting.CORE_POOL_SIZE, 4));
    FileLines lines = SettingsParser.parse(export.text());

    assertThat(values(lines, new PoolName(name, 1))).containsExactly(3);
    assertThat(values(lines, new PoolName(name, 2))).containsExactly(4);
    assertThat(values(lines, new PoolName("qq", 1))).isEmpty();
    assertThat(values(lines, new PoolName("qq", 2))).isEmpty();
  }

  @Test
  void aQuotedKeyNamesOnePoolAndBeatsTheGlobThatIsSpelledAlike() {
    String text = "\"q?.corePoolSize\" = 3\nq?.corePoolSize=4\n\"*.corePoolSize\"=5";

    assertThat(values(text, "Q?")).containsExactly(3);
    assertThat(values(text, "qq")).containsExactly(4);
    assertThat(values(text, "mail")).isEmpty();
    assertThat(SettingsParser.parse(text).unmatchedBy(List.of(new PoolName("qq", 1))))
        .containsExactly("\"*\"", "\"q?\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"q?", "q\\?", "q\\u003f", "\\*"})
  void aBackslashLeavesAGlobAGlob(String glob) {
    assertThat(values(glob + ".corePoolSize=3", "qq")).containsExactly(3);
  }

  @Test
  void aGlobNamesThePoolThatIsSpelledAlike() {
    PoolLines lines = SettingsParser.parse("q?.corePoolSize=3").linesFor(new PoolName("q?", 1));

    assertThat(lines.lines()).singleElement().matches(line -> !line.isGlob());
  }

  @Test
  void anExportedNameDoesNotReachThePoolWhoseNumberedNameItIs() {
    SettingsExport export = new SettingsExport();
    export.add(new PoolName("worker", 1), Overrides.NONE);
    export.add(new PoolName("Worker-1", 1), Overrides.NONE.with(Setting.CORE_POOL_SIZE, 3));

    assertThat(values(export.text(), "Worker-1")).containsExactly(3);
    assertThat(values(export.text(), "worker")).isEmpty();
  }

  private static void assertError(String text, String... words) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SettingsParser.parse(text))
        .withMessageContainingAll(words);
  }

  private static List<Object> values(String text, String pool) {
    return values(SettingsParser.parse(text), new PoolName(pool, 1));
  }

  private static List<Object> values(FileLines lines, PoolName pool) {
    return lines.linesFor(pool).lines().stream().map(Line::value).toList();
  }
}
