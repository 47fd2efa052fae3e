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
      Place.FAILS + TomcatPool.POOL + "#afterExecute",
      Place.ENDS + TomcatPool.POOL + "#afterExecute"),
  JETTY(
      "JettyPool",
      JettyPool.POOL,
      JettyPool.WORKER,
      Place.WORKS + JettyPool.POOL + "#runJob",
      Place.CHECKS_LIMIT + JettyPool.PACKAGE + "ThreadPoolBudget#leaseTo#getMaxThreads"),
  JBOSS(
      "JBossPool",
      JBossPool.POOL,
      JBossPool.WORKER,
      Place.WORKS + JBossPool.WORKER + "#getOrAddNode",
      Place.WORKS + JBossPool.POOL + "$Task#run"),
  FORK_JOIN("ForkJoinView", ForkJoinView.POOL, ForkJoinView.WORKER);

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

  String viewClass() {
    // Not getPackage(), which on Java 8 is null for the classes of our loader.
    String own = Adapter.class.getName();
    return own.substring(0, own.lastIndexOf('.') + 1) + view;
  }
}
