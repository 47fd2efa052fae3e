package dev.pooltune.core.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Frames are written innermost first. The integration tests check real libraries' stacks. */
class StackTest {
  private static final String WORKER = " java.util.concurrent.ThreadPoolExecutor.runWorker";

  @ParameterizedTest
  @CsvSource({
    "Reports.renderPdf, shop.Fonts.load shop.Reports.renderPdf shop.Web.lambda$submit$0 shop.Web$$Lambda$7/0x01.run",
    "Web.submit, java.lang.Thread.sleep shop.Web.lambda$submit$0",
    "SendMail.run, shop.Smtp.send shop.SendMail.run java.util.concurrent.FutureTask.run shop.Traced.run",
    "Orders.place, shop.Orders.place org.springframework.aop.Advice.invoke shop.Orders$$SpringCGLIB$$0.place",
    "Cart.show, shop.Cart.show org.apache.catalina.Chain.doFilter shop.Auth.doFilterInternal",
    "Fetcher.fetch, java.lang.Thread.sleep org.apache.kafka.Fetcher.fetch org.apache.kafka.Loop.run"
  })
  void aTaskIsNamedAsTheApplicationKnowsIt(String name, String frames) {
    assertThat(stack(Thread.State.WAITING, frames + WORKER + " shop.Factory.wrap").taskName())
        .isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "CPU, RUNNABLE, java.util.zip.Deflater.deflateBytes",
    "OTHER, RUNNABLE, com.google.Native.call",
    "FILE, RUNNABLE, java.io.FileOutputStream.writeBytes",
    "FILE, RUNNABLE, sun.nio.ch.FileDispatcherImpl.force0 sun.nio.ch.FileChannelImpl.force",
    "NETWORK, RUNNABLE, sun.nio.ch.Net.connect0 com.zaxxer.hikari.pool.HikariPool.getConnection",
    "NETWORK, WAITING, sun.nio.ch.Poller.poll java.net.Socket$SocketInputStream.read",
    "WORK, RUNNABLE, sun.nio.ch.Net.accept java.net.ServerSocket.accept",
    "WORK, WAITING, java.lang.Object.wait",
    "OTHER, WAITING, java.lang.Object.wait org.apache.kafka.Buffer.await",
    "SLEEP, TIMED_WAITING, java.util.concurrent.locks.LockSupport.parkNanos",
    "SEMAPHORE, TIMED_WAITING, java.lang.Thread.sleep com.google.common.RateLimiter.acquire",
    "CONNECTION, WAITING, java.util.concurrent.SynchronousQueue.poll com.zaxxer.hikari.pool.HikariPool.getConnection",
    "FUTURE, WAITING, java.util.concurrent.LinkedBlockingQueue.take java.util.concurrent.ExecutorCompletionService.take"
  })
  void onlyTheApplicationsInnermostCallTellsTheWait(
      Wait.Kind kind, Thread.State state, String frames) {
    Wait wait =
        KnownWaits.of(stack(state, frames + " shop.Orders.find java.net.Socket.read" + WORKER));
    assertThat(wait.kind).isEqualTo(kind);
    assertThat(wait.method).isEqualTo("Orders.find");
  }

  @ParameterizedTest
  @CsvSource({
    "true, java.util.concurrent.ForkJoinPool.runWorker",
    "true, java.util.concurrent.ForkJoinPool.awaitWork java.util.concurrent.ForkJoinPool.runWorker",
    "false, shop.Orders.find java.util.concurrent.ForkJoinPool.runWorker",
    "true, org.jboss.threads.EnhancedQueueExecutor$ThreadBody.run",
    "false, shop.Orders.find org.jboss.threads.EnhancedQueueExecutor$ThreadBody.run",
    "true, org.eclipse.jetty.util.thread.QueuedThreadPool$Runner.idleJobPoll"
  })
  void aParkedWorkerOfAnotherEngineIsIdleUnlessItsTaskHasParked(boolean idle, String callers) {
    String frames = "java.util.concurrent.locks.LockSupport.park " + callers;
    assertThat(stack(Thread.State.WAITING, frames).idle).isEqualTo(idle);
  }

  /** Every method is native, which matters only for the innermost. */
  private static Stack stack(Thread.State state, String frames) {
    return new Stack(
        Stream.of(frames.split(" "))
            .map(
                frame -> {
                  int dot = frame.lastIndexOf('.');
                  return new StackTraceElement(
                      frame.substring(0, dot), frame.substring(dot + 1), null, -2);
                })
            .toArray(StackTraceElement[]::new),
        state,
        null,
        Stack.NO_OWNER);
  }
}
