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
  TOMCAT("TomcatPool", TomcatPool.POOL, TomcatPool.WORKER, TomcatPool.TASK),
  JETTY("JettyPool", JettyPool.POOL, JettyPool.WORKER, JettyPool.TASK, JettyPool.LIMIT_CHECK),
  JBOSS("JBossPool", JBossPool.POOL, JBossPool.WORKER, JBossPool.TASK_2, JBossPool.TASK_3),
  FORK_JOIN("ForkJoinView", ForkJoinView.POOL, ForkJoinView.WORKER);

  private final String view;

  /** The executor's class, or a superclass of it. */
  final String pool;

  /** The class whose {@code run} is a worker's whole life: the pool's inner class, or a thread. */
  final String worker;

  /**
   * Further methods to patch. {@code Class#method} runs once for each task, in the pool or an inner
   * class of it. {@code Class#method#getter} asks the pool for a limit, and fails if it is too low.
   */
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
