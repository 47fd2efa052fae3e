package dev.pooltune.it.hosts.webapp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.pooltune.it.hosts.Probe;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** Uses pools in the ways that could tie a web application's class loader to the agent. */
@WebServlet("/orders")
public final class OrdersServlet extends HttpServlet {
  private static final long serialVersionUID = 1;

  private final transient ExecutorService workers = workers();
  private final transient ScheduledExecutorService timer = timer();
  private final transient ExecutorService forgotten = forgotten();

  private static final class OrderFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static ExecutorService workers() {
    return Executors.newFixedThreadPool(2);
  }

  /** Its repeating task dies of an exception whose class is the application's. */
  @SuppressWarnings("FutureReturnValueIgnored") // The mistake that hides such an exception.
  private static ScheduledExecutorService timer() {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    timer.scheduleAtFixedRate(
        () -> {
          throw new OrderFailure();
        },
        0,
        10,
        MILLISECONDS);
    return timer;
  }

  /**
   * Never shut down. Its threads time out; its class, factory and handler are the application's.
   */
  private static ExecutorService forgotten() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1,
            1,
            50,
            MILLISECONDS,
            new LinkedBlockingQueue<>(),
            Thread::new,
            (task, full) -> {}) {};
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    PrintWriter out = response.getWriter();
    try {
      out.print("price: " + forgotten.submit(() -> 6 * 7).get());
      out.print(", " + workers.submit(Probe::engine).get());
    } catch (InterruptedException | ExecutionException e) {
      throw new ServletException(e);
    }
  }

  @Override
  public void destroy() {
    workers.shutdown();
    timer.shutdown();
  }
}
