package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.pool.Reading;
import java.util.List;

/** WASTEFUL: most of a long queue is cancelled tasks, such as time-outs that were not needed. */
final class CancelledTasks implements Rule {
  private static final int MANY = 50_000;

  static boolean areMany(Reading reading) {
    return reading.cancelledInQueue >= Math.max(MANY, reading.queueLength / 2);
  }

  @Override
  public void find(Situation now, List<Finding> findings) {
    Reading reading = now.reading;
    if (areMany(reading)) {
      Statement evidence =
          Phrase.CANCELLED_IN_QUEUE.of(reading.cancelledInQueue, reading.queueLength);
      findings.add(new Finding(Code.WASTEFUL, "cancelled", evidence, Phrase.CURE_CANCELLED));
    }
  }
}
