package dev.pooltune.it.hosts.shop;

import dev.pooltune.core.TunableThreadPoolExecutor;
import dev.pooltune.it.hosts.Probe;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.stream.IntStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/**
 * A Spring Boot application on Spring Boot's default pools. It uses each of them once, and then
 * takes the commands {@code mail COUNT} and {@code report COUNT}.
 */
@EnableAsync
@EnableScheduling
@SpringBootApplication(proxyBeanMethods = false)
public class ShopApplication {
  /** Not a default candidate, or Spring Boot would give it the {@code @Async} calls too. */
  @Bean(defaultCandidate = false)
  ExecutorService invoices() {
    return TunableThreadPoolExecutor.builder()
        .name("invoices")
        .corePoolSize(2)
        .maximumPoolSize(4)
        .queueCapacity(50)
        .rejectionPolicy("CallerRuns")
        .build();
  }

  public static void main(String[] arguments) throws Exception {
    try (ConfigurableApplicationContext shop =
        SpringApplication.run(ShopApplication.class, arguments)) {
      Mailer mailer = shop.getBean(Mailer.class);
      System.out.println("@Async on " + mailer.describeThread().get());
      System.out.println("@Scheduled on " + shop.getBean(StockCheck.class).firstRun().get());
      ExecutorService invoices = shop.getBean("invoices", ExecutorService.class);
      System.out.println(
          "invoices on " + invoices.submit(() -> Thread.currentThread().getName()).get());
      System.out.println("open for business");

      for (String command : Probe.commands()) {
        int count = Integer.parseInt(command.substring(command.indexOf(' ') + 1));
        if (command.startsWith("mail")) {
          sendMail(mailer, count);
        } else {
          shop.getBean(Reports.class).print(count);
        }
      }
    }
  }

  static String describeThread() {
    return Thread.currentThread().getName() + ", " + Probe.engine();
  }

  private static void sendMail(Mailer mailer, int count) {
    var senders = IntStream.range(0, count).mapToObj(mail -> mailer.send()).toList();
    System.out.println("mail queued");
    long threads = senders.stream().map(CompletableFuture::join).distinct().count();
    System.out.println("threads that sent mail: " + threads);
  }
}
