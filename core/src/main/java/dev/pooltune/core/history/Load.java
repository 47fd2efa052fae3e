package dev.pooltune.core.history;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A pool's figures for one second, or the highest of each over several. NaN is unknown. */
public final class Load {
  /** What clients call the figures, in the order of the indexes below. */
  public static final List<String> NAMES =
      Collections.unmodifiableList(
          Arrays.asList(
              "threads",
              "active",
              "corePoolSize",
              "queued",
              "tasksPerSecond",
              "waitMillis",
              "runMillis",
              "rejectedPerSecond",
              "failedPerSecond"));

  public static final int THREADS = 0;
  public static final int ACTIVE = 1;
  public static final int CORE = 2;
  public static final int QUEUED = 3;
  public static final int COMPLETED = 4;
  public static final int WAIT = 5;
  public static final int RUN = 6;
  public static final int REJECTED = 7;
  public static final int FAILED = 8;
  static final int FIGURES = 9;

  public static final Load UNKNOWN = new Load(unknownFigures());

  private final float[] figures;

  Load(float[] figures) {
    this.figures = figures;
  }

  static float[] unknownFigures() {
    float[] figures = new float[FIGURES];
    Arrays.fill(figures, Float.NaN);
    return figures;
  }

  public float get(int figure) {
    return figures[figure];
  }

  /** The figure, or 0 if it is unknown. */
  public float orZero(int figure) {
    return Float.isNaN(figures[figure]) ? 0 : figures[figure];
  }

  /** The tasks that are in the pool or have just come to grief. It ranks an incident's moments. */
  public float pressure() {
    return orZero(ACTIVE) + orZero(QUEUED) + orZero(REJECTED) + orZero(FAILED);
  }

  public Load max(Load other) {
    float[] highest = figures.clone();
    for (int figure = 0; figure < FIGURES; figure++) {
      if (Float.isNaN(highest[figure]) || other.figures[figure] > highest[figure]) {
        highest[figure] = other.figures[figure];
      }
    }
    return new Load(highest);
  }

  /** The known figures by name, in the JDK's types. */
  public Map<String, Object> data() {
    Map<String, Object> data = new LinkedHashMap<>();
    for (int figure = 0; figure < FIGURES; figure++) {
      if (!Float.isNaN(figures[figure])) {
        data.put(NAMES.get(figure), figures[figure]);
      }
    }
    return data;
  }
}
