package dev.pooltune.core.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RefusalTest {
  @Test
  void aFullQueueRefusesWhileAnotherProducerHoldsTheLock() throws Exception {
    Fifo<String> fifo = new Fifo<>(1);
    fifo.offer("first");
    long outerHold = fifo.tail.lock();
    try {
      assertThat(CompletableFuture.supplyAsync(() -> fifo.offer("second")).get(60, SECONDS))
          .isFalse();
    } finally {
      fifo.tail.state = fifo.tail.count << 1 | outerHold;
    }
  }
}
