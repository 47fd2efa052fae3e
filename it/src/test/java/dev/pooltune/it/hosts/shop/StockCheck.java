package dev.pooltune.it.hosts.shop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

@Service
class StockCheck {
  private final CompletableFuture<String> firstRun = new CompletableFuture<>();

  @Scheduled(fixedDelay = 100)
  void run() {
    firstRun.complete(ShopApplication.describeThread());
  }

  Future<String> firstRun() {
    return firstRun;
  }
}
