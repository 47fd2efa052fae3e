package dev.pooltune.agent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.agent.client.Profile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoryTest {
  private static final Terminal PLAIN = new Terminal(false, false);

  @Test
  void sharesAreBarsAndSmallOnesAreSummed() {
    Map<String, Object> pool =
        Map.of("name", "web", "Diagnosis", "OK", "ActiveCount", 3, "PoolSize", 4, "QueueLength", 0);
    List<Map<String, Object>> waits =
        List.of(share("a lock", 0.9), share("CPU", 0.07), share("x", 0.015), share("y", 0.015));
    Story story = new Story(new PoolSnapshot(pool), PLAIN);

    story.addProfile(
        new Profile(Map.of("samples", 200, "waits", waits, "tasks", List.of(share("A.b", 1)))));

    assertThat(story.lines())
        .containsExactly(
            "web: 3 of 4 threads busy, 0 queued",
            "  OK",
            "",
            "  Time by wait (200 samples)",
            "   90% #########  a lock",
            "    7% #          CPU",
            "    3% #          the rest",
            "  Time by kind of task",
            "  100% ########## A.b");
  }

  @Test
  void noHostTextOverflowsTheScreenOrSteersIt() {
    String text = "\033[2J\n" + "\u6c60".repeat(300) + " word".repeat(300);
    Map<String, Object> pool = Map.of("name", text, "Diagnosis", "STUCK: x");
    Story story = new Story(new PoolSnapshot(pool), PLAIN);

    story.addProfile(
        new Profile(Map.of("samples", 1, "waits", Collections.nCopies(10, share(text, 0.1)))));
    story.addQueue(Collections.nCopies(100, text));
    story.addFailures(Collections.nCopies(100, text));
    story.addLastResize(text);

    assertThat(story.lines())
        .hasSizeLessThan(24)
        .allMatch(line -> Cells.displayWidth(line) <= 80)
        .noneMatch(line -> line.contains("\033") || line.contains("\n"));
  }

  @Test
  void linesBreakAtSpaces() {
    assertThat(Cells.wrap("one two three abcdefghij", 7, 9))
        .containsExactly("one two", "three", "abcdefg", "hij");
  }

  private static Map<String, Object> share(String label, double share) {
    return Map.of("label", label, "share", share);
  }
}
