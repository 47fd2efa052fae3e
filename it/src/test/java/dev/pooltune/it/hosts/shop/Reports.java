package dev.pooltune.it.hosts.shop;

import jakarta.annotation.PreDestroy;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.springframework.stereotype.Service;

/** Has a pool whose bare factory leaves every trait of a worker to the thread that starts it. */
@Service
class Reports {
  private final ExecutorService pool = createPool();

  private static ExecutorService createPool() {
    return Executors.newFixedThreadPool(1, Thread::new);
  }

  /** Prints the traits of this many workers. They all meet first, so the pool must have grown. */
  @SuppressWarnings("ThreadPriorityCheck") // The priority is a trait to be handed on.
  void print(int count) throws InterruptedException, ExecutionException {
    CyclicBarrier together = new CyclicBarrier(count);
    Callable<String> report =
        () -> {
          together.await();
          return traits();
        };
    var submission = new FutureTask<>(() -> pool.invokeAll(Collections.nCopies(count, report)));
    Thread submitter = new Thread(new ThreadGroup("reports"), submission);
    submitter.setPriority(3);
    submitter.start();
    List<Future<String>> reports = submission.get();
    for (Future<String> done : reports) {
      System.out.println("worker: " + done.get());
    }
    System.out.println("reports printed");
  }

  private static String traits() {
    Thread worker = Thread.currentThread();
    ClassLoader loader = worker.getContextClassLoader();
    return "loader=%s daemon=%s priority=%d group=%s operator=%s"
        .formatted(
            loader == Reports.class.getClassLoader() ? loader.getClass().getSimpleName() : loader,
            worker.isDaemon(),
            worker.getPriority(),
            worker.getThreadGroup().getName(),
            OperatorConsole.SIGNED_IN.get());
  }

  @PreDestroy
  void close() {
    pool.shutdown();
  }
}
