package dev.pooltune.core.diagnosis;

/** Findings for the tests of other packages. */
public final class SampleFindings {
  private SampleFindings() {}

  public static Finding saturatedForNoKnownCause() {
    return new Finding(
        Finding.Code.SATURATED, "", Phrase.ONLY_WORKER_BUSY.of(), Phrase.NOT_SAMPLED_YET);
  }

  public static Finding of(String code, String cause) {
    return new Finding(
        Finding.Code.valueOf(code), "", Phrase.WAITING_FOR.of(cause), Phrase.CURE_STALL);
  }
}
