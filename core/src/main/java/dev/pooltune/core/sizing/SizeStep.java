package dev.pooltune.core.sizing;

/** A size that the {@link AutoSizer} wants, and why, in words for the operator. */
public final class SizeStep {
  public final int size;
  public final String reason;

  SizeStep(int size, String reason) {
    this.size = size;
    this.reason = reason;
  }
}
