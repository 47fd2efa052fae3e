package dev.pooltune.it.hosts.prices;

import com.zaxxer.hikari.HikariDataSource;
import dev.pooltune.it.hosts.Probe;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot web application whose requests call a service, or hold a database connection. */
@RestController
@SpringBootApplication(proxyBeanMethods = false)
public class PricesApplication {
  public static final int CONNECTIONS = 10;
  public static final int QUERY_MILLIS = 110;

  private final HikariDataSource database = new HikariDataSource();

  PricesApplication() {
    database.setJdbcUrl("jdbc:h2:mem:prices");
    database.setMaximumPoolSize(CONNECTIONS);
  }

  @GetMapping("/price")
  String price() throws IOException {
    try (Socket service =
        new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("service.port"))) {
      return Integer.toString(service.getInputStream().read());
    }
  }

  @GetMapping("/report")
  String report() throws SQLException, InterruptedException {
    try (Connection connection = database.getConnection()) {
      Thread.sleep(QUERY_MILLIS);
      return connection.getCatalog();
    }
  }

  public static void main(String[] arguments) {
    try (ConfigurableApplicationContext context =
        SpringApplication.run(PricesApplication.class, arguments)) {
      System.out.println("serving " + context.getId());
      Probe.awaitEndOfInput();
    }
  }
}
