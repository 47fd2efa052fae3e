package dev.pooltune.core.profile;

import static dev.pooltune.core.profile.Wait.Kind.CONNECTION;
import static dev.pooltune.core.profile.Wait.Kind.CPU;
import static dev.pooltune.core.profile.Wait.Kind.FILE;
import static dev.pooltune.core.profile.Wait.Kind.FUTURE;
import static dev.pooltune.core.profile.Wait.Kind.LOCK;
import static dev.pooltune.core.profile.Wait.Kind.NETWORK;
import static dev.pooltune.core.profile.Wait.Kind.OTHER;
import static dev.pooltune.core.profile.Wait.Kind.SEMAPHORE;
import static dev.pooltune.core.profile.Wait.Kind.SLEEP;
import static dev.pooltune.core.profile.Wait.Kind.WORK;

import dev.pooltune.core.naming.Packages;
import java.util.List;

/** Tells from a stack what its thread waits for. */
final class KnownWaits {
  /**
   * The first row decides that has a text which is part of some {@code class.method} inside the
   * application's innermost call. So a row stands before those for what it is built on, except that
   * a connection pool which is busy with the network is not exhausted.
   */
  private static final Row[] TABLE = {
    new Row(SEMAPHORE, "a rate limiter", "RateLimiter."),
    new Row(WORK, "a client", "ServerSocket.accept", "ServerSocketChannelImpl.accept"),
    new Row(WORK, "a selector", "SelectorImpl.select", "Native.epollWait"),
    new Row(WORK, "a datagram", "DatagramSocket.receive", "DatagramChannelImpl.receive"),
    new Row(WORK, "a change of files", "WatchService."),
    new Row(NETWORK, "a socket read", "InputStream.socketRead", "SocketInputStream.read"),
    new Row(NETWORK, "a socket read", "SocketChannelImpl.read", "SocketChannelImpl.blockingRead"),
    new Row(FILE, "a file", "java.io.File", "RandomAccessFile.", "FileSystem", "FileChannelImpl."),
    new Row(NETWORK, "the network", "java.net.Socket", "java.net.Inet", "sun.nio.ch."),
    new Row(NETWORK, "the network", "jdk.internal.net.http.", "io.grpc.stub."),
    new Row(CONNECTION, "a HikariCP connection", "HikariPool.getConnection"),
    new Row(CONNECTION, "a DBCP connection", "PoolingDataSource.getConnection"),
    new Row(CONNECTION, "a Tomcat JDBC connection", "ConnectionPool.borrowConnection"),
    new Row(CONNECTION, "a Druid connection", "DruidDataSource.getConnection"),
    new Row(CONNECTION, "a c3p0 connection", "ResourcePool.checkoutResource"),
    new Row(CONNECTION, "an Apache HttpClient connection", ".leaseConnection", ".acquireEndpoint"),
    new Row(CONNECTION, "a pooled connection", "ObjectPool.borrowObject"),
    new Row(SLEEP, "sleep", "Thread.sleep"),
    new Row(OTHER, "a child process", "Process.waitFor", "ProcessImpl.waitFor"),
    new Row(SEMAPHORE, "a semaphore", "Semaphore."),
    new Row(LOCK, "Lock", "Lock.lock", "Lock.tryLock", "StampedLock."),
    new Row(SEMAPHORE, "room in a full queue", "Queue.put", "Queue.offer", "Deque.put"),
    new Row(FUTURE, Wait.A_FUTURE, "Future.get", "Future.join", "FutureTask.get"),
    new Row(FUTURE, Wait.A_FUTURE, "ForkJoinTask.", "CompletionService."),
    new Row(FUTURE, "other threads", "CountDownLatch.", "CyclicBarrier.", "Phaser.", "Thread.join"),
    new Row(FUTURE, "other threads", ".awaitTermination", "Promise.await"),
    new Row(WORK, "a queue", "Queue.take", "Queue.poll", "Queue.remove", "Deque.take", "Deque.poll")
  };

  private KnownWaits() {}

  static Wait of(Stack stack) {
    if (stack.runsJavaCode()) {
      return new Wait(CPU, "the CPU", stack.caller());
    } else if (stack.state == Thread.State.BLOCKED) {
      return lock(stack, "Object");
    }
    List<StackTraceElement> inside = stack.insideCall();
    String[] methods =
        inside.stream()
            .map(frame -> frame.getClassName() + "." + frame.getMethodName())
            .toArray(String[]::new);
    for (Row row : TABLE) {
      if (row.matchesAny(methods)) {
        return row.kind == LOCK
            ? lock(stack, row.resource)
            : new Wait(row.kind, row.resource, stack.caller());
      }
    }
    boolean onlyJdk =
        methods.length > 0 && inside.stream().allMatch(in -> Packages.isJdk(in.getClassName()));
    if (stack.state == Thread.State.RUNNABLE) {
      // What is left of the JDK's native methods computes: compression, hashing, clocks.
      return onlyJdk
          ? new Wait(CPU, "the CPU", stack.caller())
          : new Wait(OTHER, "native code", stack.caller());
    } else if (onlyJdk && methods[methods.length - 1].endsWith("LockSupport.parkNanos")) {
      return new Wait(SLEEP, "sleep", stack.caller());
    }
    // An application that calls wait() or await() itself is a consumer. In a library, who knows.
    return new Wait(onlyJdk ? WORK : OTHER, "a signal", stack.caller());
  }

  /** Names a lock of the JDK's by its public class, and not by the synchronizer inside it. */
  private static Wait lock(Stack stack, String unknownClass) {
    String name = stack.lockClass == null ? unknownClass : stack.lockClass;
    String simple = name.substring(name.lastIndexOf('.') + 1).replaceFirst("\\$\\w*Sync$", "");
    return new Wait(LOCK, simple, stack.caller());
  }

  private static final class Row {
    final Wait.Kind kind;
    final String resource;

    private final String[] texts;

    Row(Wait.Kind kind, String resource, String... texts) {
      this.kind = kind;
      this.resource = resource;
      this.texts = texts;
    }

    boolean matchesAny(String[] methods) {
      for (String method : methods) {
        for (String text : texts) {
          if (method.contains(text)) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
