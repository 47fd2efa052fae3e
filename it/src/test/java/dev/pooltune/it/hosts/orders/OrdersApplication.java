package dev.pooltune.it.hosts.orders;

import com.zaxxer.hikari.HikariDataSource;
import dev.pooltune.it.hosts.Probe;
import java.sql.Connection;
import java.sql.SQLException;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot web application whose requests share HikariCP's ten connections. */
@EnableAsync
@RestController
@SpringBootApplication(proxyBeanMethods = false)
public class OrdersApplication {
  private final HikariDataSource database = new HikariDataSource();

  OrdersApplication() {
    database.setJdbcUrl("jdbc:h2:mem:orders");
    database.setConnectionTimeout(0);
  }

  @GetMapping("/slow")
  public String find() throws SQLException, InterruptedException {
    try (Connection connection = database.getConnection()) {
      Thread.sleep(50);
      return connection.isClosed() ? "0" : "1";
    }
  }

  @Async
  public void confirm() {
    throw new IllegalStateException("no mail");
  }

  public static void main(String[] arguments) {
    try (ConfigurableApplicationContext context =
        SpringApplication.run(OrdersApplication.class, arguments)) {
      context.getBean(OrdersApplication.class).confirm();
      System.out.println("serving " + context.getId());
      Probe.awaitEndOfInput();
    }
  }
}
