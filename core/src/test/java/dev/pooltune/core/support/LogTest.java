package dev.pooltune.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LogTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aBlockedStandardErrorHoldsUpNoCallerAndKeepsFewLines() {
    Log log = new Log(Log.Level.INFO);
    try (StandardError err = new StandardError()) {
      err.whileBlocked(
          () -> {
            for (int line = 0; line < 10_000; line++) {
              log.warn("line " + line);
            }
          });

      List<String> lines = err.lines();
      int written = lines.size() - 1;
      assertThat(lines).hasSizeBetween(201, 202).startsWith("pooltune: line 0", "pooltune: line 1");
      assertThat(lines.get(written)).endsWith("Lines dropped: " + (10_000 - written));
    }
  }
}
