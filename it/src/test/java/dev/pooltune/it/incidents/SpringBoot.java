package dev.pooltune.it.incidents;

import static dev.pooltune.it.incidents.Incident.Threads.CANNOT_HELP;
import static dev.pooltune.it.incidents.Incident.Threads.HELP;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Incidents in one {@link SpringService}, whose ten connections each serve two queries a second.
 */
final class SpringBoot {
  private static final int VISITORS = 300;

  private SpringBoot() {}

  @Incident(
      pool = "http-nio",
      code = "SATURATED",
      cause = {"HikariCP", "OrderRepository.find"},
      threads = CANNOT_HELP)
  static void requestsExhaustHikari(Stage stage) {
    String port = service().getEnvironment().getProperty("local.server.port");
    URI orders = URI.create("http://127.0.0.1:" + port + "/orders");
    // The first request sets the servlet up.
    visit(orders);
    for (int visitor = 0; visitor < VISITORS; visitor++) {
      stage.repeat(1, () -> visit(orders));
    }
  }

  @Incident(
      pool = "task",
      code = "SATURATED",
      cause = {"HikariCP", "OrderRepository.find"},
      threads = CANNOT_HELP)
  static void asyncCallsWaitForTheSameConnections(Stage stage) {
    SpringService.Invoices invoices = service().getBean(SpringService.Invoices.class);
    stage.pass(5);
    stage.repeat(10, invoices::prepare);
  }

  @Incident(pool = "mail", code = "SATURATED", cause = "Invoices.mail", threads = HELP)
  static void asyncExecutorIsTooSmall(Stage stage) {
    stage.repeat(25, service().getBean(SpringService.Invoices.class)::mail);
  }

  @Incident(
      pool = "scheduling",
      code = "SATURATED",
      cause = {"Stock.count", "period"})
  static void scheduledJobOverruns(Stage stage) {
    SpringService.Stock stock = service().getBean(SpringService.Stock.class);
    stage.pass(5);
    stock.countMillis = 1000;
  }

  @Healthy
  static void audit(Stage stage) {
    stage.repeat(20, service().getBean(SpringService.Invoices.class)::audit);
  }

  private static ConfigurableApplicationContext service() {
    return SpringService.Running.CONTEXT;
  }

  private static void visit(URI page) {
    try (InputStream body = page.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      body.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
