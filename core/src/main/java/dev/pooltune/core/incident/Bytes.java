package dev.pooltune.core.incident;

import java.util.Collection;
import java.util.Map;

/** Estimates, on the high side, the memory of text, numbers, and lists and maps of those. */
final class Bytes {
  private Bytes() {}

  static long of(Object value) {
    if (value instanceof String) {
      return 48 + 2L * ((String) value).length();
    } else if (value instanceof Map) {
      // The keys are constants.
      return 80 + 40L * ((Map<?, ?>) value).size() + of(((Map<?, ?>) value).values());
    } else if (value instanceof Collection) {
      return 80 + ((Collection<?>) value).stream().mapToLong(element -> 8 + of(element)).sum();
    }
    return 24;
  }
}
