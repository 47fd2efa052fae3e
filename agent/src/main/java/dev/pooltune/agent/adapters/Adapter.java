package dev.pooltune.agent.adapters;

/**
 * Each kind of pool that keeps its own engine: its view, its classes, and the methods to patch.
 *
 * <p>The view has the gauges and the controls. It is a {@code ForeignPool} of this package, whose
 * constructor takes the executor and a worker's thread, and throws for a version that it does not
 * know. It is loaded only when such a pool appears: it is given by name, which a test checks, and
 * the compiler copies its constants in.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing writes to the array.
enum Adapter {
  TOMCAT(
      "TomcatPool",
      TomcatPool.POOL,
      TomcatPool.WORKER,
      Place.OFFERS + TomcatPool.POOL + "#executeInternal",
      Place.REJECTS + TomcatPool.POOL + "#execute",
      Place.WORKS + TomcatPool.POOL + "#beforeExecute",
      Place.STARTS + TomcatPool.POOL + "#beforeExecute",
      Place.FAILS + TomcatPool.POOL + "#afterExecute"),
  JETTY(
      "JettyPool",
      JettyPool.POOL,
      JettyPool.WORKER,
      Place.OFFERS + JettyPool.POOL + "#execute",
      Place.REJECTS + JettyPool.POOL + "#execute",
      Place.WORKS + JettyPool.POOL + "#runJob",
      Place.RUNS + JettyPool.POOL + "#runJob",
      // A selector's thread hands the selecting on, and serves the request itself.
      Place.RUNS_UNQUEUED + JettyPool.PACKAGE + "strategy.EatWhatYouKill#runTask",
      Place.RUNS_UNQUEUED + JettyPool.PACKAGE + "strategy.AdaptiveExecutionStrategy#runTask",
      Place.RUNS_UNQUEUED + JettyPool.PACKAGE + "ReservedThreadExecutor$ReservedThread#run",
      Place.STEERS_RECEIVER + JettyPool.WORKER + "#run#poll",
      Place.CHECKS_LIMIT + JettyPool.PACKAGE + "ThreadPoolBudget#leaseTo#getMaxThreads"),
  JBOSS(
      "JBossPool",
      JBossPool.POOL,
      JBossPool.WORKER,
      Place.OFFERS + JBossPool.POOL + "#execute",
      Place.REJECTS + JBossPool.POOL + "#execute#rejectQueueFull",
      Place.REJECTS + JBossPool.POOL + "#execute#rejectShutdown",
      // Version 2.
      Place.WORKS + JBossPool.WORKER + "#getOrAddNode",
      Place.RUNS + "org.jboss.threads.ContextClassLoaderSavingRunnable#run",
      Place.STEERS_RESULT + JBossPool.WORKER + "#getOrAddNode#getNext",
      // Version 3.
      Place.WORKS + JBossPool.POOL + "$Task#run",
      Place.STARTS + JBossPool.POOL + "$Task#doRunWith",
      Place.ENDS + JBossPool.POOL + "$Task#doRunWith",
      Place.FAILS + JBossPool.POOL + "$Task#run#uncaughtException",
      Place.STEERS_RESULT + JBossPool.POOL + "#runThreadBody#getNext"),
  FORK_JOIN("ForkJoinView", ForkJoinView.POOL, ForkJoinView.WORKER),
  NETTY(
      "NettyGroup",
      NettyGroup.POOL,
      NettyGroup.CHANNEL + "SingleThreadIoEventLoop",
      Place.LIVES + NettyGroup.CHANNEL + "nio.NioEventLoop#run",
      Place.LIVES + NettyGroup.CHANNEL + "epoll.EpollEventLoop#run",
      Place.LIVES + NettyGroup.CHANNEL + "kqueue.KQueueEventLoop#run",
      Place.LIVES + NettyGroup.CHANNEL + "DefaultEventLoop#run",
      Place.LIVES + NettyGroup.CONCURRENT + "DefaultEventExecutor#run",
      Place.WORKS + NettyGroup.LOOP + "#runAllTasks",
      Place.RUNS_UNQUEUED + NettyGroup.LOOP + "#runAllTasks",
      Place.RUNS_UNQUEUED + NettyGroup.CONCURRENT + "AbstractEventExecutor#safeExecute",
      Place.RUNS_UNQUEUED + NettyGroup.CONCURRENT + "AbstractEventExecutor#runTask",
      Place.RUNS_UNQUEUED + NettyGroup.CHANNEL + "DefaultEventLoop#run",
      Place.RUNS_UNQUEUED + NettyGroup.CONCURRENT + "DefaultEventExecutor#run",
      Place.CATCHES + NettyGroup.CONCURRENT + "PromiseTask#setFailureInternal",
      Place.HANDLES + NettyGroup.CHANNEL + "nio.NioEventLoop#processSelectedKey",
      Place.HANDLES + NettyGroup.CHANNEL + "nio.NioIoHandler#processSelectedKey",
      Place.HANDLES + NettyGroup.CHANNEL + "epoll.EpollEventLoop#processReady",
      Place.HANDLES + NettyGroup.CHANNEL + "epoll.EpollIoHandler#processReady"),
  KOTLIN_DEFAULT("KotlinDefault", KotlinDefault.POOL, KotlinDefault.POOL + "$Worker"),
  KOTLIN_IO("KotlinIo", KotlinIo.POOL, "", Place.USES + KotlinIo.POOL + "#dispatch");

  /** Their workers are pools of the JDK's, which {@code SchedulerPool} sums. */
  static final String[] SCHEDULER_PLACES = {
    Place.USES + AdaptedPools.REACTOR + "BoundedElasticScheduler#createBoundedExecutorService",
    Place.USES + AdaptedPools.REACTOR + "ParallelScheduler#get",
    Place.USES + AdaptedPools.REACTOR + "SingleScheduler#get",
    Place.CATCHES + AdaptedPools.REACTOR + "Schedulers#handleError",
    Place.CATCHES + "io.reactivex.internal.schedulers.ScheduledRunnable#run#onError"
  };

  private final String view;

  /** The executor's class, or a superclass of it. */
  final String pool;

  /** The class whose {@code run} is a worker's whole life: the pool's inner class, or a thread. */
  final String worker;

  /** Each further {@link Place} to patch. A view whose places report tasks calls meterTasks. */
  final String[] places;

  Adapter(String view, String pool, String worker, String... places) {
    this.view = view;
    this.pool = pool;
    this.worker = worker;
    this.places = places;
  }

  /** Many libraries carry a copy of Netty, under a prefix of their own. */
  static String unshaded(String className) {
    return className.substring(Math.max(0, className.lastIndexOf("io.netty.")));
  }

  String viewClass() {
    // Not getPackage(), which on Java 8 is null for the classes of our loader.
    String own = Adapter.class.getName();
    return own.substring(0, own.lastIndexOf('.') + 1) + view;
  }
}
