package dev.pooltune.it.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * A Jetty server, of version 9 or 12, whose threads never time out. It starts with one connector,
 * and gains another for each line of standard input, as Spring Boot adds its own late.
 */
public final class JettyProgram {
  static final int MAXIMUM = 50;

  /** An acceptor and two selectors. */
  static final int THREADS_PER_CONNECTOR = 3;

  private JettyProgram() {}

  public static void main(String[] arguments) throws Exception {
    QueuedThreadPool pool = new QueuedThreadPool(MAXIMUM, 2, 0);
    pool.setReservedThreads(Integer.getInteger("reserved", 0));
    Server server = new Server(pool);
    ServerConnector first = addConnector(server);
    server.start();
    System.out.println("ready on " + first.getLocalPort());
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (commands.readLine() != null) {
      ServerConnector next = addConnector(server);
      next.start();
      System.out.println("added on " + next.getLocalPort());
    }
    System.exit(0);
  }

  private static ServerConnector addConnector(Server server) {
    ServerConnector connector = new ServerConnector(server, 1, THREADS_PER_CONNECTOR - 1);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    return connector;
  }
}
