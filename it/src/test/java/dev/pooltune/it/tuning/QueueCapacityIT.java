package dev.pooltune.it.tuning;

import static dev.pooltune.it.tuning.Session.assertRefused;
import static dev.pooltune.it.tuning.Session.awaitValue;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Jmx.Bean;
import org.junit.jupiter.api.Test;

class QueueCapacityIT extends SharedSession {
  @Test
  void boundingAnUnboundedQueueLetsTheMaximumTakeEffect() throws Exception {
    Bean pool = session.newPool("spring", "unlimited");
    assertThat(pool.get("QueueCapacity")).isEqualTo(Integer.MAX_VALUE);
    assertRefused(pool, "QueueCapacity", 3, "maximumPoolSize first");

    pool.set("MaximumPoolSize", 5);
    pool.set("QueueCapacity", 3);
    assertThat(session.ask("submit spring 20")).isEqualTo("8");
    assertThat(pool.get("PoolSize")).isEqualTo(5);

    pool.invoke("reset");
    assertThat(pool.get("QueueCapacity")).isEqualTo(Integer.MAX_VALUE);
    assertThat(session.ask("submit spring 20")).isEqualTo("20");
  }

  @Test
  void raisingItWakesABlockedPut() throws Exception {
    Bean pool = session.newPool("raised", "linked");
    session.ask("submit raised 6");
    session.ask("putInBackground raised");

    pool.set("QueueCapacity", 10);

    awaitValue(pool, "QueueLength", 5);
    assertThat(session.ask("remainingCapacity raised")).isEqualTo("5");
  }

  @Test
  void loweringItDropsNothingAndRefusesUntilTheQueueHasDrained() throws Exception {
    Bean pool = session.newPool("lowered", "fixed");
    session.ask("submit lowered 12");

    pool.set("QueueCapacity", 3);
    assertThat(pool.get("QueueLength")).isEqualTo(10);
    assertThat(session.ask("submit lowered 1")).isEqualTo("0");
    session.ask("release lowered 8");
    awaitValue(pool, "QueueLength", 2);
    assertThat(session.ask("submit lowered 2")).isEqualTo("1");

    session.ask("release lowered 5");
    awaitValue(pool, "CompletedTaskCount", 13L);
  }

  @Test
  void discardOldestMayNotDropTheExcess() throws Exception {
    Bean pool = session.newPool("excess", "fixed");
    session.ask("submit excess 12");

    pool.set("QueueCapacity", 3);
    assertRefused(pool, "RejectionPolicy", "DiscardOldest", "drop 7");
    pool.invoke("reset");
    pool.set("RejectionPolicy", "DiscardOldest");
    assertRefused(pool, "QueueCapacity", 3, "drop 7");
  }

  @Test
  void anotherQueueCanBeLoweredAndRaisedBack() throws Exception {
    Bean pool = session.newPool("array", "array");

    pool.set("QueueCapacity", 1);
    assertThat(session.ask("submit array 10")).isEqualTo("3");
    assertRefused(pool, "QueueCapacity", 5, "at most 4");
    pool.set("QueueCapacity", 4);
    assertThat(session.ask("submit array 10")).isEqualTo("3");
  }

  @Test
  void whatCannotWorkIsRefusedWithTheReason() throws Exception {
    assertRefused(session.newPool("timer", "scheduled"), "QueueCapacity", 5, "scheduled");
    assertRefused(session.newPool("handOff", "cached"), "QueueCapacity", 5, "holds no task");
  }
}
