package dev.pooltune.it.hosts.shop;

import java.util.concurrent.CompletableFuture;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

@Service
class Mailer {
  private static final int MILLIS_PER_MAIL = 250;

  /** Gives the name of the thread that sent the mail. */
  @Async
  CompletableFuture<String> send() {
    try {
      Thread.sleep(MILLIS_PER_MAIL);
      return CompletableFuture.completedFuture(Thread.currentThread().getName());
    } catch (InterruptedException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  @Async
  CompletableFuture<String> describeThread() {
    return CompletableFuture.completedFuture(ShopApplication.describeThread());
  }
}
