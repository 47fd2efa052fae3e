package dev.pooltune.agent.jdk;

import static dev.pooltune.agent.bytecode.Members.read;
import static dev.pooltune.agent.bytecode.Members.write;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.lang.reflect.Field;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** The private fields of {@link ThreadPoolExecutor}. Only those that are not final are written. */
final class ExecutorFields {
  private static final Field CONTROL = field("ctl");
  private static final Field QUEUE = field("workQueue");
  private static final Field MAIN_LOCK = field("mainLock");
  private static final Field TERMINATION = field("termination");
  private static final Field WORKERS = field("workers");
  private static final Field THREAD_FACTORY = field("threadFactory");
  private static final Field HANDLER = field("handler");
  private static final Field CORE_POOL_SIZE = field("corePoolSize");
  private static final Field MAXIMUM_POOL_SIZE = field("maximumPoolSize");
  private static final Field KEEP_ALIVE_TIME = field("keepAliveTime");
  private static final Field ALLOW_CORE_THREAD_TIME_OUT = field("allowCoreThreadTimeOut");

  private ExecutorFields() {}

  static Field field(String name) {
    return Members.field(ThreadPoolExecutor.class, name);
  }

  static AtomicInteger control(ThreadPoolExecutor pool) {
    return read(CONTROL, pool);
  }

  static BlockingQueue<Runnable> queue(ThreadPoolExecutor pool) {
    return read(QUEUE, pool);
  }

  static ReentrantLock mainLock(ThreadPoolExecutor pool) {
    return read(MAIN_LOCK, pool);
  }

  static Condition termination(ThreadPoolExecutor pool) {
    return read(TERMINATION, pool);
  }

  /** The JDK's {@code Worker} objects. Guarded by the main lock. */
  static Set<Object> workers(ThreadPoolExecutor pool) {
    return read(WORKERS, pool);
  }

  static Object threadFactory(ThreadPoolExecutor pool) {
    return read(THREAD_FACTORY, pool);
  }

  static RejectedExecutionHandler handler(ThreadPoolExecutor pool) {
    return read(HANDLER, pool);
  }

  static void setHandler(ThreadPoolExecutor pool, RejectedExecutionHandler handler) {
    write(HANDLER, pool, handler);
  }

  static Settings settings(ThreadPoolExecutor pool, int queueCapacity) {
    return new Settings(
        Members.<Integer>read(CORE_POOL_SIZE, pool),
        Members.<Integer>read(MAXIMUM_POOL_SIZE, pool),
        Members.<Long>read(KEEP_ALIVE_TIME, pool),
        Members.<Boolean>read(ALLOW_CORE_THREAD_TIME_OUT, pool),
        queueCapacity,
        RejectionPolicy.of(handler(pool)));
  }

  /** The field that holds a size or a time. */
  static Field fieldOf(Setting setting) {
    if (setting == Setting.CORE_POOL_SIZE) {
      return CORE_POOL_SIZE;
    } else if (setting == Setting.MAXIMUM_POOL_SIZE) {
      return MAXIMUM_POOL_SIZE;
    }
    return setting == Setting.KEEP_ALIVE_TIME ? KEEP_ALIVE_TIME : ALLOW_CORE_THREAD_TIME_OUT;
  }
}
