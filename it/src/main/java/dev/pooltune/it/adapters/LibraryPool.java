package dev.pooltune.it.adapters;

import java.io.File;
import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A pool of at most four threads from a library, which has a class loader of its own. */
final class LibraryPool {
  static final int MAXIMUM = 4;

  final String name;
  final URLClassLoader loader;
  final Executor executor;

  /**
   * Makes the pool that {@code kind,name,classPath} describes. If the name starts with {@code
   * hidden}, its threads do not lead to it.
   */
  LibraryPool(String description) throws ReflectiveOperationException, MalformedURLException {
    String[] parts = description.split(",", -1);
    name = parts[1];
    List<URL> own = new ArrayList<>();
    List<URL> shared = new ArrayList<>();
    for (String jar : parts[2].split(File.pathSeparator, -1)) {
      // Java 8 keeps the loader of every logging level alive, with or without an agent.
      (jar.contains("jboss-logging") ? shared : own).add(new File(jar).toURI().toURL());
    }
    ClassLoader jdk = ClassLoader.getSystemClassLoader().getParent();
    loader =
        new URLClassLoader(
            own.toArray(new URL[0]), new URLClassLoader(shared.toArray(new URL[0]), jdk));
    executor = (Executor) make(parts[0]);
  }

  /** The maximum as the library's own getter gives it. */
  Object maximum() throws ReflectiveOperationException {
    return executor instanceof ExecutorService
        ? call(executor, "getMaximumPoolSize")
        : call(executor, "getMaxThreads");
  }

  void stop() throws ReflectiveOperationException {
    call(executor, executor instanceof ExecutorService ? "shutdown" : "stop");
  }

  private Object make(String kind) throws ReflectiveOperationException {
    switch (kind) {
      case "tomcat":
        return tomcat();
      case "jetty":
        return jetty();
      case "jboss":
        return jboss(true);
      case "quarkus":
        return jboss(false);
      case "jdk":
        return new ThreadPoolExecutor(
            MAXIMUM, MAXIMUM, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), threads());
      case "forkjoin":
        return new ForkJoinPool(MAXIMUM);
      default:
        return create(kind);
    }
  }

  /** The executor that a connector's endpoint makes. The endpoint itself opens no port. */
  private Object tomcat() throws ReflectiveOperationException {
    Object endpoint = create("org.apache.tomcat.util.net.NioEndpoint");
    call(endpoint, "setName", name.substring(0, name.length() - "-exec".length()));
    call(endpoint, "setMinSpareThreads", isHidden() ? 0 : 1);
    call(endpoint, "setMaxThreads", MAXIMUM);
    call(endpoint, "createExecutor");
    Object pool = call(endpoint, "getExecutor");
    if (isHidden()) {
      call(pool, "setThreadFactory", threads());
    }
    return pool;
  }

  private Object jetty() throws ReflectiveOperationException {
    Object pool =
        loader
            .loadClass("org.eclipse.jetty.util.thread.QueuedThreadPool")
            .getConstructor(
                int.class,
                int.class,
                int.class,
                int.class,
                BlockingQueue.class,
                ThreadGroup.class,
                ThreadFactory.class)
            .newInstance(
                MAXIMUM,
                1,
                60_000,
                name.equals("reserving") ? 1 : 0,
                null,
                null,
                isHidden() ? threads() : null);
    if (!name.equals("qtp")) {
      call(pool, "setName", name);
    }
    call(pool, "start");
    // As a connector does for its acceptor.
    call(call(pool, "getThreadPoolBudget"), "leaseTo", "acceptor", 1);
    return pool;
  }

  private Object jboss(boolean queueLimited) throws ReflectiveOperationException {
    Object builder = create("org.jboss.threads.EnhancedQueueExecutor$Builder");
    call(builder, "setCorePoolSize", 1);
    call(builder, "setMaximumPoolSize", MAXIMUM);
    call(builder, "setThreadFactory", threads());
    if (!queueLimited) {
      call(builder, "setQueueLimited", false);
    }
    return call(builder, "build");
  }

  private boolean isHidden() {
    return name.startsWith("hidden");
  }

  private ThreadFactory threads() {
    AtomicInteger count = new AtomicInteger();
    return worker -> {
      Runnable[] hidden = {worker};
      Runnable wrapper = isHidden() ? () -> hidden[0].run() : () -> worker.run();
      return new Thread(wrapper, name + "-" + count.incrementAndGet());
    };
  }

  private Object create(String className) throws ReflectiveOperationException {
    return loader.loadClass(className).getConstructor().newInstance();
  }

  static Object call(Object owner, String name, Object... arguments)
      throws ReflectiveOperationException {
    for (Method method : owner.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        return method.invoke(owner, arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }
}
