package dev.pooltune.core.diagnosis;

/** Hears once when a finding begins and once when it ends, on the thread that ticks or closes. */
public interface FindingListener {
  void began(Finding finding);

  /** Gets the finding as it last read. */
  void ended(Finding finding);
}
