package dev.pooltune.it.incidents;

import static java.util.concurrent.TimeUnit.MINUTES;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.h2.tools.Server;

/** An H2 server on loopback, so that a query is a socket read, as it is in production. */
final class Database {
  static final String DRIVER = "org.h2.Driver";
  static final String URL = start();

  private Database() {}

  private static String start() {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    try {
      Server server = Server.createTcpServer("-tcpPort", "0", "-ifNotExists").start();
      String url = "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:shop;DB_CLOSE_DELAY=-1";
      try (Connection connection = DriverManager.getConnection(url);
          Statement statement = connection.createStatement()) {
        statement.execute("CREATE ALIAS SLEEP FOR 'java.lang.Thread.sleep(long)'");
      }
      return url;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  static HikariDataSource hikari(int connections) {
    HikariDataSource source = new HikariDataSource();
    source.setJdbcUrl(URL);
    source.setMaximumPoolSize(connections);
    source.setConnectionTimeout(MINUTES.toMillis(5));
    return source;
  }
}
