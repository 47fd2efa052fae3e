package dev.pooltune.it.bench;

import java.util.List;

/**
 * One table of the results.
 *
 * @param name selects the row on the command line
 * @param contenders ours first, then the one that the target refers to, then the peers
 */
record Row(
    String name,
    String title,
    String unit,
    Target target,
    Probe.Factory probes,
    List<Contender> contenders,
    List<Case> cases) {

  /**
   * One line of a table.
   *
   * @param request what a fork is asked to measure, as {@code key=value} words
   */
  record Case(String label, String request) {}
}
