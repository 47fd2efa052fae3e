package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.Lines;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.agent.client.Profile;
import dev.pooltune.agent.client.Profile.Share;
import dev.pooltune.agent.client.ThreadGroupSnapshot;
import dev.pooltune.core.support.HostText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What {@code why} prints of one pool. Each part is bounded, so that one incident fits a screen.
 */
final class Story {
  private static final int WIDTH = 80;
  private static final String INDENT = "  ";
  private static final String FULL_BAR = "##########";
  private static final double SMALLEST_SHARE = 0.02;
  private static final int MOST_SHARES = 3;
  private static final int MOST_FAILURES = 2;
  private static final int LINES_PER_ENTRY = 2;

  /** Generous, since a finding ends in its advice. */
  private static final int LINES_PER_FINDING = 12;

  private final Terminal terminal;
  private final List<String> lines = new ArrayList<>();

  /** Begins with the pool's name, its load and its diagnosis. */
  Story(PoolSnapshot pool, Terminal terminal) {

    this.terminal = terminal;
    String heading =
        String.format(
            "%s: %s of %s threads busy, %s queued",
            pool.name(),
            Gauge.ACTIVE.text(pool),
            Gauge.THREADS.text(pool),
            Gauge.QUEUED.text(pool));
    add("", heading, LINES_PER_ENTRY, terminal::bold);
    for (String finding : Lines.of(pool.text("Diagnosis"))) {
      add(
          INDENT,
          finding,
          LINES_PER_FINDING,
          pool.isTroubled() ? terminal::alarming : line -> line);
    }
  }

  Story(ThreadGroupSnapshot group, Terminal terminal) {
    this.terminal = terminal;
    String threads = group.threads == 1 ? "1 thread" : group.threads + " threads";
    add("", group.name + ": " + threads + " in no pool", LINES_PER_ENTRY, terminal::bold);
  }

  void addProfile(Profile profile) {
    lines.add("");
    if (profile.samples() == 0) {
      addEntry(INDENT, profile.whyEmpty());
    } else {
      addShares(Profile.BY_WAIT + " (" + profile.samples() + " samples)", profile.waits());
      addShares(Profile.BY_TASK, profile.tasks());
    }
  }

  /** All that a victim adds to its culprit's story, unless its diagnosis has said it. */
  void addWaitOnCulprit(PoolSnapshot pool, Profile profile) {
    if (!pool.isTroubled()) {
      profile.waits().stream().limit(1).forEach(this::addBar);
    }
  }

  void addQueue(List<String> queuedTasks) {
    if (!queuedTasks.isEmpty()) {
      addEntry(INDENT + "Queued   ", String.join(", ", queuedTasks));
    }
  }

  void addFailures(List<String> failures) {
    failures.stream().limit(MOST_FAILURES).forEach(line -> addEntry(INDENT + "Failures ", line));
  }

  void addLastResize(String resize) {
    if (!resize.isEmpty() && !resize.equals("none")) {
      addEntry(INDENT + "Resized  ", resize);
    }
  }

  List<String> lines() {
    return lines;
  }

  private void addShares(String title, List<Share> shares) {
    lines.add(INDENT + terminal.bold(title));
    double rest = 0;
    for (int rank = 0; rank < shares.size(); rank++) {
      Share share = shares.get(rank);
      if (rank < MOST_SHARES && share.fraction >= SMALLEST_SHARE) {
        addBar(share);
      } else {
        rest += share.fraction;
      }
    }
    if (rest >= SMALLEST_SHARE) {
      addBar(rest, "the rest");
    }
  }

  private void addBar(Share share) {
    addBar(share.fraction, share.label);
  }

  private void addBar(double fraction, String label) {
    long cells = Math.round(Math.min(1, fraction) * FULL_BAR.length());
    String bar = FULL_BAR.substring(0, (int) Math.max(1, cells));
    addEntry(String.format("%s%4s %-10s ", INDENT, Formats.percent(fraction), bar), label);
  }

  private void addEntry(String margin, String text) {
    add(margin, text, LINES_PER_ENTRY, line -> line);
  }

  /** Wraps host text beside a margin, which is blank from the second line on. */
  private void add(String margin, String text, int mostLines, UnaryOperator<String> style) {
    String start = margin;
    for (String line : Cells.wrap(HostText.oneLine(text), WIDTH - margin.length(), mostLines)) {
      lines.add(start + style.apply(line));
      start = Lines.spaces(margin.length());
    }
  }
}
