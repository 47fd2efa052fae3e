package dev.pooltune.it.diagnosis;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.SpringVersion;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Has a pool for each kind of Spring task. In each, some calls fail and the next never ends. */
@EnableAsync
@EnableScheduling
public class SpringTasks {
  static final int FAILURES = 2;

  @SuppressWarnings("FutureReturnValueIgnored") // The failures are meant to go unread.
  public static void main(String[] arguments) throws Exception {
    Reports reports =
        new AnnotationConfigApplicationContext(SpringTasks.class, Reports.class)
            .getBean(Reports.class);
    for (int call = 0; call < FAILURES + 2; call++) {
      reports.plain(call);
      reports.future(call);
      reports.completable(call);
      reports.decorated(call);
    }
    System.out.println("Spring " + SpringVersion.getVersion());
    System.in.read();
    System.exit(0);
  }

  @Bean
  ThreadPoolTaskExecutor plain() {
    return new ThreadPoolTaskExecutor();
  }

  @Bean
  ThreadPoolTaskExecutor future() {
    return new ThreadPoolTaskExecutor();
  }

  @Bean
  ThreadPoolTaskExecutor completable() {
    return new ThreadPoolTaskExecutor();
  }

  @Bean
  @SuppressWarnings("UnnecessaryLambda") // As a decorator that copies a context is written.
  ThreadPoolTaskExecutor decorated() {
    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
    executor.setTaskDecorator(task -> () -> task.run());
    return executor;
  }

  @Bean
  ThreadPoolTaskScheduler periodic() {
    return new ThreadPoolTaskScheduler();
  }

  @Bean
  ThreadPoolTaskScheduler cron() {
    return new ThreadPoolTaskScheduler();
  }

  /** Each method runs in the pool of its name. */
  public static class Reports {
    private static final AtomicInteger PERIODS = new AtomicInteger();
    private static final AtomicInteger SECONDS = new AtomicInteger();

    @Async("plain")
    public void plain(int call) {
      work(call);
    }

    @Async("future")
    public Future<String> future(int call) {
      work(call);
      return CompletableFuture.completedFuture("done");
    }

    @Async("completable")
    public CompletableFuture<String> completable(int call) {
      work(call);
      return CompletableFuture.completedFuture("done");
    }

    @Async("decorated")
    public void decorated(int call) {
      work(call);
    }

    @Scheduled(fixedRate = 10, scheduler = "periodic")
    public void periodic() {
      work(PERIODS.getAndIncrement());
    }

    @Scheduled(cron = "* * * * * *", scheduler = "cron")
    public void cron() {
      work(SECONDS.getAndIncrement());
    }

    private static void work(int call) {
      if (call < FAILURES) {
        throw new IllegalStateException("planned");
      }
      Tasks.await(new CountDownLatch(1));
    }
  }
}
