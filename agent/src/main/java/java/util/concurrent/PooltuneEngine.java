package java.util.concurrent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@link ThreadPoolExecutor} that hand over to our engine. The JDK's other methods
 * either build on these or read state that the engine shares with it.
 *
 * <p>Each takes the object that was called, because a Mockito spy is a second object with the same
 * fields, and hooks must be called on the spy.
 */
public interface PooltuneEngine {
  void execute(ThreadPoolExecutor pool, Runnable task);

  boolean addWorker(ThreadPoolExecutor pool, @Nullable Runnable firstTask, boolean core);

  void runWorker(ThreadPoolExecutor pool, Object jdkWorker);

  @Nullable Runnable getTask(ThreadPoolExecutor pool);

  void interruptIdleWorkers(ThreadPoolExecutor pool, boolean onlyOne);

  void shutdown(ThreadPoolExecutor pool);

  List<Runnable> shutdownNow(ThreadPoolExecutor pool);

  void tryTerminate(ThreadPoolExecutor pool);

  int getActiveCount(ThreadPoolExecutor pool);

  int getLargestPoolSize(ThreadPoolExecutor pool);

  long getTaskCount(ThreadPoolExecutor pool);

  long getCompletedTaskCount(ThreadPoolExecutor pool);

  String toString(ThreadPoolExecutor pool);
}
