package dev.pooltune.core.naming;

import java.util.Locale;

/** A name and its place among the live pools that share it: {@code mail}, {@code mail-2}. */
public final class PoolName {
  private final String family;
  private final int number;

  /** The number is 0 for a pool that has not been given a place. */
  public PoolName(String family, int number) {
    this.family = family;
    this.number = number;
  }

  /** Names that differ only in letter case are one name, as they are in the settings file. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The name that all the siblings share. */
  public String family() {
    return family;
  }

  public int number() {
    return number;
  }

  /** The name that means this pool alone. For the first, that is {@code mail-1}. */
  public String numbered() {
    return family + "-" + number;
  }

  @Override
  public String toString() {
    return number > 1 ? numbered() : family;
  }
}
