package dev.pooltune.it.incidents;

import static java.util.concurrent.Executors.newFixedThreadPool;

import dev.pooltune.it.incidents.MakeUp.Share;
import dev.pooltune.it.incidents.Shop.Ledger;
import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Reports;
import dev.pooltune.it.incidents.Shop.Thumbnails;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/** Loads whose time divides in a known way: a task's share is its rate times its length. */
@SuppressWarnings("FutureReturnValueIgnored") // As in the applications that these stand for.
final class KnownLoads {
  private KnownLoads() {}

  @MakeUp(
      waits = {@Share(of = "SLEEP", percent = 70), @Share(of = "NETWORK", percent = 30)},
      tasks = {
        @Share(of = "Reports.renderPdf", percent = 50),
        @Share(of = "Backend.call", percent = 30),
        @Share(of = "Mailer.send", percent = 20)
      })
  static void threeKindsOfTask(Stage stage) {
    ExecutorService pool = newFixedThreadPool(16, stage.threads());
    stage.send(5, pool::submit, new Reports(1000)::renderPdf);
    stage.send(15, pool, new Backend(200)::call);
    stage.send(40, task -> CompletableFuture.runAsync(task, pool), new Mailer(50)::send);
  }

  /** One of the four workers holds the lock. */
  @MakeUp(
      waits = {@Share(of = "LOCK", percent = 75), @Share(of = "SLEEP", percent = 25)},
      tasks = @Share(of = "Ledger.post", percent = 100))
  static void contendedLock(Stage stage) {
    stage.send(30, newFixedThreadPool(4, stage.threads()), new Ledger(50)::post);
  }

  /** Four of the ten workers have a connection. */
  @MakeUp(
      waits = {@Share(of = "CONNECTION", percent = 60), @Share(of = "NETWORK", percent = 40)},
      tasks = @Share(of = "OrderRepository.find", percent = 100))
  static void scarceConnections(Stage stage) {
    OrderRepository orders = new OrderRepository(Database.hikari(4), 200);
    stage.send(30, newFixedThreadPool(10, stage.threads()), orders::find);
  }

  @MakeUp(
      waits = {@Share(of = "CPU", percent = 25), @Share(of = "SLEEP", percent = 75)},
      tasks = {
        @Share(of = "Thumbnails.scale", percent = 25),
        @Share(of = "Mailer.send", percent = 75)
      })
  static void partlyOnTheCpu(Stage stage) {
    Executor pool = newFixedThreadPool(4, stage.threads());
    stage.send(7, pool, new Thumbnails(50)::scale);
    stage.send(3, pool, new Mailer(350)::send);
  }
}
