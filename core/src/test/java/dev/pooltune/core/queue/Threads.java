package dev.pooltune.core.queue;

import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A test's threads, which are interrupted when it ends. */
final class Threads implements AfterEachCallback {
  private final List<Thread> started = new ArrayList<>();

  @CanIgnoreReturnValue
  <T> FutureTask<T> start(Callable<T> body) {
    FutureTask<T> result = new FutureTask<>(body);
    Thread thread = new Thread(result);
    thread.setDaemon(true);
    started.add(thread);
    thread.start();
    return result;
  }

  /** Returns once the new thread sleeps. */
  @CanIgnoreReturnValue
  <T> FutureTask<T> startBlocked(Callable<T> body) {
    FutureTask<T> result = start(body);
    Thread thread = newest();
    await()
        .pollInterval(Duration.ofMillis(1))
        .atMost(Duration.ofMinutes(1))
        .until(() -> thread.getState().name().endsWith("WAITING"));
    return result;
  }

  Thread newest() {
    return started.get(started.size() - 1);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    started.forEach(Thread::interrupt);
  }
}
