package dev.pooltune.it.incidents;

import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs a query that takes the database a known time. */
final class OrderRepository {
  private final JdbcTemplate jdbc;
  private final String query;

  /** Returns once the source has given a first connection. */
  OrderRepository(DataSource source, int queryMillis) {
    jdbc = new JdbcTemplate(source);
    jdbc.execute("CALL SLEEP(0)");
    query = "CALL SLEEP(" + queryMillis + ")";
  }

  void find() {
    jdbc.execute(query);
  }
}
