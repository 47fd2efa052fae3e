package dev.pooltune.it.bench;

/** What a row must reach. */
record Target(Rule rule, double limit) {
  enum Rule {
    /** The ratio's geometric mean over all cases; it counts only if its whole interval does. */
    GAIN("geometric mean at least %sx"),
    /** Each case's ratio. This rule and the following fail only if the whole interval does. */
    RATIO_AT_LEAST("at least %sx"),
    RATIO_AT_MOST("at most %sx"),
    /** Each case's ratio is reported, and cannot fail. */
    NONE("none; compared with"),
    /** Ours minus the reference, or ours alone where the row has no reference. */
    EXCESS_AT_MOST("at most %s");

    final String wording;

    Rule(String wording) {
      this.wording = wording;
    }

    Target of(double limit) {
      return new Target(this, limit);
    }
  }

  /** From best to worst. */
  enum Verdict {
    PASS("pass"),
    WITHIN_NOISE("pass (mean misses, within noise)"),
    UNCONFIRMED("**not confirmed**"),
    FAIL("**fail**");

    final String wording;

    Verdict(String wording) {
      this.wording = wording;
    }
  }

  boolean isRatio() {
    return rule != Rule.EXCESS_AT_MOST;
  }

  Verdict judge(Estimate estimate) {
    if (rule == Rule.NONE) {
      return Verdict.PASS;
    }
    boolean floor = rule == Rule.GAIN || rule == Rule.RATIO_AT_LEAST;
    boolean meanHolds = floor ? estimate.mean() >= limit : estimate.mean() <= limit;
    if (rule == Rule.GAIN && meanHolds) {
      return estimate.low() >= limit ? Verdict.PASS : Verdict.UNCONFIRMED;
    }
    if (meanHolds) {
      return Verdict.PASS;
    }
    boolean intervalReaches = floor ? estimate.high() >= limit : estimate.low() <= limit;
    return rule != Rule.GAIN && intervalReaches ? Verdict.WITHIN_NOISE : Verdict.FAIL;
  }
}
