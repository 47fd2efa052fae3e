package dev.pooltune.it.incidents;

import static dev.pooltune.it.incidents.Incident.Threads.CANNOT_HELP;
import static java.util.concurrent.Executors.newCachedThreadPool;
import static java.util.concurrent.Executors.newFixedThreadPool;

import com.alibaba.druid.pool.DruidDataSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.HttpClientBuilder;

/** Sixteen workers share three connections, of each well-known pool in turn. */
final class ConnectionPools {
  private static final int CONNECTIONS = 3;
  private static final int CALL_MILLIS = 300;

  private ConnectionPools() {}

  @Incident(
      code = "SATURATED",
      cause = {"HikariCP", "OrderRepository.find"},
      threads = CANNOT_HELP)
  static void hikari(Stage stage) {
    overload(stage, Database.hikari(CONNECTIONS));
  }

  @Incident(
      code = "SATURATED",
      cause = {"DBCP", "OrderRepository.find"},
      threads = CANNOT_HELP)
  static void dbcp(Stage stage) {
    BasicDataSource source = new BasicDataSource();
    source.setUrl(Database.URL);
    source.setMaxTotal(CONNECTIONS);
    overload(stage, source);
  }

  @Incident(
      code = "SATURATED",
      cause = {"Tomcat JDBC", "OrderRepository.find"},
      threads = CANNOT_HELP)
  static void tomcatJdbc(Stage stage) {
    var source = new org.apache.tomcat.jdbc.pool.DataSource();
    source.setDriverClassName(Database.DRIVER);
    source.setUrl(Database.URL);
    source.setMaxActive(CONNECTIONS);
    overload(stage, source);
  }

  @Incident(
      code = "SATURATED",
      cause = {"Druid", "OrderRepository.find"},
      threads = CANNOT_HELP)
  static void druid(Stage stage) {
    DruidDataSource source = new DruidDataSource();
    source.setUrl(Database.URL);
    source.setMaxActive(CONNECTIONS);
    overload(stage, source);
  }

  @Incident(
      code = "SATURATED",
      cause = {"HttpClient", "Prices.fetch"},
      threads = CANNOT_HELP)
  static void httpClientFour(Stage stage) {
    var client = HttpClientBuilder.create().setMaxConnPerRoute(CONNECTIONS).build();
    overload(stage, new Prices(client, new Backend(CALL_MILLIS).url())::fetch);
  }

  @Incident(
      code = "SATURATED",
      cause = {"HttpClient", "Rates.fetch"},
      threads = CANNOT_HELP)
  static void httpClientFive(Stage stage) {
    var connections =
        PoolingHttpClientConnectionManagerBuilder.create().setMaxConnPerRoute(CONNECTIONS).build();
    var client = HttpClients.custom().setConnectionManager(connections).build();
    overload(stage, new Rates(client, new Backend(CALL_MILLIS).url())::fetch);
  }

  @Incident(
      code = "SATURATED",
      cause = {"HikariCP", "OrderRepository.find"},
      threads = CANNOT_HELP)
  static void cachedPoolGrowsBehindADatabase(Stage stage) {
    OrderRepository orders = new OrderRepository(Database.hikari(CONNECTIONS), CALL_MILLIS);
    stage.send(60, newCachedThreadPool(stage.threads()), orders::find);
  }

  @Incident(
      code = "STUCK",
      cause = {"HikariCP", "OrderRepository.find"},
      withinSeconds = 45)
  static void leakedConnection(Stage stage) throws SQLException {
    DataSource source = Database.hikari(1);
    OrderRepository orders = new OrderRepository(source, 10);
    source.getConnection();
    newFixedThreadPool(4, stage.threads()).execute(orders::find);
  }

  private static void overload(Stage stage, DataSource source) {
    overload(stage, new OrderRepository(source, CALL_MILLIS)::find);
  }

  private static void overload(Stage stage, Runnable task) {
    stage.send(40, newFixedThreadPool(16, stage.threads()), task);
  }

  private record Prices(org.apache.http.client.HttpClient client, String url) {
    void fetch() {
      try {
        client.execute(new HttpGet(url), response -> null);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private record Rates(org.apache.hc.client5.http.classic.HttpClient client, String url) {
    void fetch() {
      try {
        client.execute(ClassicRequestBuilder.get(url).build(), response -> null);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
