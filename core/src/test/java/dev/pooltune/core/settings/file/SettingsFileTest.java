package dev.pooltune.core.settings.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.support.StandardError;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The watcher, on a clock that the test advances. */
class SettingsFileTest {
  private final StandardError err = new StandardError();
  private Path path;
  private SettingsFile file;
  private long now = System.nanoTime();

  @BeforeEach
  void loadGoodFile(@TempDir Path folder) throws IOException {
    path = Files.writeString(folder.resolve("pools.properties"), "mail.corePoolSize=16\n");
    Files.setLastModifiedTime(path, FileTime.fromMillis(0));
    file = new SettingsFile(path.toString(), Options.defaults().log());
    file.load();
  }

  @AfterEach
  void restoreStandardError() {
    err.close();
  }

  @Test
  void anEditAppliesWithinTwoSecondsEvenWithTheSameSizeAndTime() throws IOException {
    assertThat(mail()).containsExactly("mail.corePoolSize=16");

    Files.writeString(path, "mail.corePoolSize=17\n");
    Files.setLastModifiedTime(path, FileTime.fromMillis(0));
    pass(1500);

    assertThat(mail()).containsExactly("mail.corePoolSize=17");
    assertThat(err.lines()).isEmpty();
  }

  @Test
  void aSlowSaveIsAppliedOnlyOnceItIsComplete() throws IOException {
    String text = "mail.corePoolSize=320\n";
    for (int length = 0; length <= text.length(); length++) {
      Files.writeString(path, text.substring(0, length));
      pass(750);
      assertThat(mail()).containsExactly("mail.corePoolSize=16");
    }
    pass(750);

    assertThat(mail()).containsExactly("mail.corePoolSize=320");
    assertThat(err.lines()).isEmpty();
  }

  @Test
  void aFileThatIsReplacedAgainAndAgainWithTheSameContentApplies() throws IOException {
    for (int round = 1; round <= 3; round++) {
      replaceWith("mail.corePoolSize=17", round);
      pass(500);
    }
    assertThat(mail()).containsExactly("mail.corePoolSize=17");
    assertThat(file.status()).isEqualTo("OK");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFileThatNeverComesToRestIsNotOk(boolean foundEmpty) throws IOException {
    for (int round = 1; round <= 10; round++) {
      replaceWith(foundEmpty ? "" : "mail.corePoolSize=" + round, round);
      pass(500);
      assertThat(mail()).containsExactly("mail.corePoolSize=16");
      assertThat(file.status()).contains("not yet stayed the same");
    }
    replaceWith("mail.corePoolSize=16\n", 11);
    pass(250);
    assertThat(file.status()).isEqualTo("OK");
  }

  @Test
  void aSkippedLineIsReportedOnceWhateverItsReason() {
    file.report("Mr. X: a is skipped.", "It would drop 60 tasks.");
    file.report("Mr. X: a is skipped.", "It would drop 59 tasks.");
    file.report("Mr. X: b is skipped.", "It would drop 59 tasks.");
    assertThat(err.lines()).hasSize(2);
  }

  @Test
  void aReplacedLinkIsFollowed() throws IOException {
    for (int size : new int[] {20, 21}) {
      Path version =
          Files.writeString(path.resolveSibling("v" + size), "mail.corePoolSize=" + size);
      Files.move(Files.createSymbolicLink(path.resolveSibling("new"), version), path, ATOMIC_MOVE);
      pass(1500);

      assertThat(mail()).containsExactly("mail.corePoolSize=" + size);
    }
  }

  @Test
  void aBadFileChangesNothingAndIsReportedOnce() throws IOException {
    Files.writeString(path, "mail.corePoolSize=2\nmail.keepAliveTime=30\n");
    assertRefused("line 2", "mail.keepAliveTime", "ambiguous");
    Files.writeString(path, "#".repeat(1024 * 1024 + 1));
    assertRefused("1 MB");
    Files.delete(path);
    assertRefused("no such file");
    Files.createDirectory(path);
    assertRefused("not a regular file");

    Files.delete(path);
    Files.writeString(path, "#".repeat(1024 * 1024));
    pass(1500);
    assertThat(file.status()).isEqualTo("OK");
    assertThat(mail()).isEmpty();
    assertThat(err.lines()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mail.corePoolSize=1", "# Sizes"})
  void aFileThatACrashFilledWithZerosChangesNothing(String start) throws IOException {
    Files.writeString(path, start + "\0".repeat(100));

    assertRefused("NUL", "damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "x-UTF-16LE-BOM"})
  void aUtf16FileIsRefusedAsSuch(String encoding) throws IOException {
    Files.writeString(path, "mail.corePoolSize=3\r\n", Charset.forName(encoding));

    assertRefused("UTF-16", "Save it as UTF-8");
  }

  @Test
  void aNameInAnotherEncodingChangesNothing() throws IOException {
    Files.writeString(path, "mail.corePoolSize=3\nBüro Post.corePoolSize=3\n", ISO_8859_1);

    assertRefused("line 2", "not UTF-8", "Save the file as UTF-8");
  }

  @Test
  void theEncodingOfARemarkMakesNoDifference() throws IOException {
    Files.writeString(path, "# größer, café\nmail.corePoolSize=3 # é\n", ISO_8859_1);
    pass(1500);

    assertThat(mail()).containsExactly("mail.corePoolSize=3");
    assertThat(err.lines()).isEmpty();
  }

  @Test
  void aNameThatTheHostHasGarbledCanStillBeWritten() throws IOException {
    Files.writeString(path, "B\uFFFDro.corePoolSize=3\n");
    pass(1500);

    assertThat(file.lines().linesFor(new PoolName("B\uFFFDro", 1)).lines()).hasSize(1);
  }

  private void assertRefused(String... words) {
    pass(5000);
    assertThat(mail()).containsExactly("mail.corePoolSize=16");
    assertThat(file.status()).contains(path.toString()).contains(words);
    assertThat(err.lines()).containsOnlyOnce("pooltune: " + file.status());
  }

  private void replaceWith(String text, int second) throws IOException {
    Path next = Files.writeString(path.resolveSibling("next"), text);
    Files.setLastModifiedTime(next, FileTime.fromMillis(second * 1000L));
    Files.move(next, path, ATOMIC_MOVE);
  }

  private void pass(long millis) {
    for (long end = now + millis * 1_000_000; now < end; now += file.pollNanos()) {
      file.poll(now);
    }
  }

  private List<String> mail() {
    return file.lines().linesFor(new PoolName("mail", 1)).lines().stream()
        .map(Line::toString)
        .toList();
  }
}
