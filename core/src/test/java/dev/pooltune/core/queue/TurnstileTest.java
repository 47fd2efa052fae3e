package dev.pooltune.core.queue;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TurnstileTest {
  @RegisterExtension final Threads threads = new Threads();

  private final Turnstile turnstile = Turnstile.before(new LinkedBlockingDeque<>());

  @BeforeEach
  void switchOn() {
    turnstile.set(true, Integer.MAX_VALUE);
  }

  @Test
  void holdersThatNeverLeaveKeepNobodyOut() throws Exception {
    turnstile.enter();
    List<FutureTask<Boolean>> others =
        Stream.generate(() -> threads.start(this::enterAndAskIfInterrupted)).limit(20).toList();
    for (FutureTask<Boolean> other : others) {
      assertThat(other.get(1, MINUTES)).isFalse();
    }
  }

  @Test
  void norDoesAFirstInLineThatNeverWakes() throws Exception {
    turnstile.enter();
    turnstile.line.lock();
    assertThat(threads.start(this::enterAndAskIfInterrupted).get(1, MINUTES)).isFalse();
  }

  @Test
  void aThreadThatWaitsItsTurnKeepsItsPermit() throws Exception {
    turnstile.enter();
    FutureTask<Boolean> parker =
        threads.start(
            () -> {
              LockSupport.unpark(Thread.currentThread());
              turnstile.enter();
              LockSupport.park();
              return true;
            });
    assertThat(parker.get(1, MINUTES)).isTrue();
  }

  @Test
  void theHolderMayEnterAgainAndKeepsItsInterrupt() throws Exception {
    FutureTask<Boolean> holder =
        threads.start(
            () -> {
              turnstile.enter();
              Thread.currentThread().interrupt();
              return enterAndAskIfInterrupted();
            });
    assertThat(holder.get(1, MINUTES)).isTrue();
  }

  private boolean enterAndAskIfInterrupted() {
    turnstile.enter();
    return Thread.currentThread().isInterrupted();
  }
}
