package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot service on Boot's default pools: Tomcat's, HikariCP, "task" and "scheduling". */
@EnableAsync
@EnableScheduling
@EnableAutoConfiguration
@SpringBootConfiguration(proxyBeanMethods = false)
@Import({
  SpringService.OrderController.class,
  SpringService.Invoices.class,
  SpringService.Stock.class
})
class SpringService {
  /** The one service of this JVM, started on first use. */
  static final class Running {
    static final ConfigurableApplicationContext CONTEXT =
        SpringApplication.run(
            SpringService.class,
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--spring.datasource.url=" + Database.URL,
            "--spring.datasource.username=");

    private Running() {}
  }

  @Bean
  OrderRepository orders(DataSource source) {
    return new OrderRepository(source, 500);
  }

  @Bean(defaultCandidate = false)
  ThreadPoolTaskExecutor mail() {
    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
    executor.setCorePoolSize(2);
    return executor;
  }

  @Bean(defaultCandidate = false)
  ThreadPoolTaskExecutor audit() {
    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
    executor.setCorePoolSize(4);
    return executor;
  }

  @RestController
  static class OrderController {
    private final OrderRepository orders;

    OrderController(OrderRepository orders) {
      this.orders = orders;
    }

    @GetMapping("/orders")
    void list() {
      orders.find();
    }
  }

  static class Invoices {
    private final OrderRepository orders;

    Invoices(OrderRepository orders) {
      this.orders = orders;
    }

    @Async
    public void prepare() {
      orders.find();
    }

    @Async("mail")
    public void mail() {
      sleepUninterruptibly(200, MILLISECONDS);
    }

    @Async("audit")
    public void audit() {
      sleepUninterruptibly(50, MILLISECONDS);
    }
  }

  static class Stock {
    volatile int countMillis = 10;

    @Scheduled(fixedRate = 500)
    void count() {
      sleepUninterruptibly(countMillis, MILLISECONDS);
    }
  }
}
