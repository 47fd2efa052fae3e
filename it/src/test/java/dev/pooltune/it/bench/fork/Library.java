package dev.pooltune.it.bench.fork;

import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** Whose executor the application asks for. With the agent, it still asks for the JDK's. */
public enum Library {
  JDK,
  MICROMETER,
  JBOSS,
  JETTY,
  TOMCAT,
  FORK_JOIN;

  ExecutorService newExecutor(Shape shape, int workers) {
    boolean bounded = shape == Shape.BOUNDED;
    return switch (this) {
      case JDK -> shape.newPool(workers);
      case MICROMETER ->
          ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), shape.newPool(workers), "pool");
      case JBOSS -> jboss(workers, bounded);
      case JETTY -> new JettyService(workers, bounded);
      case TOMCAT ->
          new org.apache.tomcat.util.threads.ThreadPoolExecutor(
              workers, workers, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>());
      case FORK_JOIN ->
          new ForkJoinPool(workers, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);
    };
  }

  private static ExecutorService jboss(int workers, boolean bounded) {
    EnhancedQueueExecutor executor =
        new EnhancedQueueExecutor.Builder()
            .setCorePoolSize(workers)
            .setMaximumPoolSize(workers)
            .setMaximumQueueSize(bounded ? Shape.BOUND : Integer.MAX_VALUE)
            .build();
    executor.prestartAllCoreThreads();
    return executor;
  }

  /** Jetty's pool is only an Executor. */
  private static final class JettyService extends AbstractExecutorService {
    private final QueuedThreadPool pool;

    JettyService(int workers, boolean bounded) {
      pool =
          new QueuedThreadPool(
              workers, workers, bounded ? new BlockingArrayQueue<>(Shape.BOUND) : null);
      pool.setReservedThreads(0);
      LifeCycle.start(pool);
    }

    @Override
    public void execute(Runnable task) {
      pool.execute(task);
    }

    @Override
    public void shutdown() {
      LifeCycle.stop(pool);
    }

    @Override
    public List<Runnable> shutdownNow() {
      throw new UnsupportedOperationException("Jetty does not return queued tasks");
    }

    @Override
    public boolean isShutdown() {
      return !pool.isRunning();
    }

    @Override
    public boolean isTerminated() {
      return pool.isStopped();
    }

    /** Stopping has already waited for the threads. */
    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return isTerminated();
    }
  }
}
