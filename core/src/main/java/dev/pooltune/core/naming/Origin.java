package dev.pooltune.core.naming;

import dev.pooltune.core.support.Glob;
import org.jspecify.annotations.Nullable;

/** Where a pool comes from, and so what it is called. Immutable, and holds only text. */
public final class Origin {
  private static final String UNKNOWN = "unknown";
  private static final int LONGEST_NAME = 200;

  private final String name;
  private final String site;
  private final @Nullable String threadPattern;
  private final boolean singleThreaded;
  private final boolean jdkInternal;

  private Origin(
      String name,
      String site,
      @Nullable String threadPattern,
      boolean singleThreaded,
      boolean jdkInternal) {
    String trimmed = name.substring(0, Math.min(name.length(), LONGEST_NAME)).trim();
    this.name = trimmed.isEmpty() ? "pool" : trimmed;
    this.site = site;
    this.threadPattern = threadPattern;
    this.singleThreaded = singleThreaded;
    this.jdkInternal = jdkInternal;
  }

  /** The origin of the pool whose constructor is running. The factory is read, never called. */
  public static Origin ofCaller(@Nullable Object threadFactory, Class<?> poolClass) {
    CreationStack stack = new CreationStack(new Throwable().getStackTrace(), poolClass);
    FactoryPrefix prefix = stack.isJdkInternal() ? null : FactoryPrefix.of(threadFactory);
    StackTraceElement creator = stack.creator();
    String name = prefix == null ? "" : prefix.poolName();
    if (name.isEmpty() && creator != null) {
      name = CreationStack.shortName(creator.getClassName(), creator.getMethodName());
    }
    return new Origin(
        name,
        creator == null ? UNKNOWN : CreationStack.describe(creator),
        prefix == null ? null : prefix.threadPattern(),
        stack.promisesOneThread(),
        stack.isJdkInternal());
  }

  /** The origin of a pool that is found later, through one of its threads. */
  public static Origin ofThread(String threadName) {
    return new Origin(
        ThreadNames.withoutNumber(threadName),
        UNKNOWN,
        ThreadNames.pattern(threadName),
        false,
        ThreadNames.isJdkInternal(threadName));
  }

  /** The origin of a pool that has a name of its own. */
  public static Origin named(String name) {
    return new Origin(name, UNKNOWN, null, false, false);
  }

  public Origin withName(String newName) {
    return new Origin(newName, site, threadPattern, singleThreaded, jdkInternal);
  }

  /** The name before numbering: several pools can share it. */
  public String name() {
    return name;
  }

  /** Like {@code com.acme.OrderService.start(OrderService.java:42)}, or {@code unknown}. */
  public String site() {
    return site;
  }

  /** Whether the JDK made the pool for its own use. Such a pool must be left alone. */
  public boolean isJdkInternal() {
    return jdkInternal;
  }

  public boolean isSingleThreaded() {
    return singleThreaded;
  }

  public boolean hasSite() {
    return !site.equals(UNKNOWN);
  }

  /** A glob for the pool's threads. A real worker's name corrects what the factory suggested. */
  public String threadPattern(@Nullable String workerName) {
    if (threadPattern != null && (workerName == null || Glob.matches(threadPattern, workerName))) {
      return threadPattern;
    }
    return workerName == null ? UNKNOWN : ThreadNames.pattern(workerName);
  }

  /** Whether a glob fits the name, or the site in any of the forms that a user might type. */
  public boolean matches(String glob) {
    if (Glob.matches(glob, name)) {
      return true;
    } else if (!hasSite()) {
      return false;
    }
    String method = site.substring(0, site.indexOf('('));
    int dot = method.lastIndexOf('.');
    String className = method.substring(0, dot);
    return Glob.matches(glob, site)
        || Glob.matches(glob, method)
        || Glob.matches(glob, className)
        || Glob.matches(glob, CreationStack.shortName(className, method.substring(dot + 1)));
  }
}
