package dev.pooltune.core.naming;

import dev.pooltune.core.support.Glob;
import dev.pooltune.core.support.HostText;
import org.jspecify.annotations.Nullable;

/** Where a pool comes from, and so what it is called. Immutable, and holds only text. */
public final class Origin {
  private static final String UNKNOWN = "unknown";
  private static final int LONGEST_TEXT = 200;

  private final String name;
  private final String site;

  /** The frame that made the pool, in the form of a site. It may be a library's. */
  private final @Nullable String creator;

  private final @Nullable String threadPattern;
  private final boolean singleThreaded;
  private final boolean jdkInternal;

  private Origin(
      String name,
      String site,
      @Nullable String creator,
      @Nullable String threadPattern,
      boolean singleThreaded,
      boolean jdkInternal) {
    String trimmed = bounded(name).trim();
    this.name = trimmed.isEmpty() ? "pool" : trimmed;
    this.site = site;
    this.creator = creator;
    this.threadPattern = threadPattern == null ? null : boundedPattern(threadPattern);
    this.singleThreaded = singleThreaded;
    this.jdkInternal = jdkInternal;
  }

  /** The origin of the pool whose constructor is running. The factory is read, never called. */
  public static Origin ofCaller(@Nullable Object threadFactory, Class<?> poolClass) {
    CreationStack stack = new CreationStack(new Throwable().getStackTrace(), poolClass);
    FactoryPrefix prefix = stack.isJdkInternal() ? null : FactoryPrefix.of(threadFactory);
    StackTraceElement creator = stack.creator();
    String name = prefix == null ? "" : prefix.poolName;
    if (name.isEmpty() && creator != null) {
      name = CreationStack.shortName(creator.getClassName(), creator.getMethodName());
    }
    return new Origin(
        name,
        siteOf(stack, threadFactory),
        creator == null ? null : CreationStack.describe(creator),
        prefix == null ? null : prefix.threadPattern,
        stack.promisesOneThread(),
        stack.isJdkInternal());
  }

  private static String siteOf(CreationStack stack, @Nullable Object threadFactory) {
    StackTraceElement frame = stack.application();
    if (frame == null) {
      String bean = FactoryPrefix.springBeanName(threadFactory);
      if (bean != null) {
        return "Spring bean " + HostText.oneLine(bounded(bean));
      }
      frame = stack.creator();
    }
    return frame == null ? UNKNOWN : CreationStack.describe(frame);
  }

  /** The origin of a pool that is found later, through one of its threads. */
  public static Origin ofThread(String threadName) {
    return new Origin(
        ThreadNames.withoutNumber(threadName),
        UNKNOWN,
        null,
        ThreadNames.pattern(threadName),
        false,
        ThreadNames.isJdkInternal(threadName));
  }

  /** The origin of a pool that has a name of its own. */
  public static Origin named(String name) {
    return new Origin(name, UNKNOWN, null, null, false, false);
  }

  public Origin withName(String newName) {
    return new Origin(newName, site, creator, threadPattern, singleThreaded, jdkInternal);
  }

  /** The name before numbering: several pools can share it. */
  public String name() {
    return name;
  }

  /**
   * Where to look for the pool: like {@code com.acme.OrderService.start(OrderService.java:42)} or
   * {@code Spring bean mailExecutor}, or else {@code unknown}.
   */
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

  /** {@code reactor} or {@code rxjava} if the pool is one worker of such a scheduler; or null. */
  public @Nullable String schedulerLibrary() {
    if (creator == null) {
      return null;
    } else if (creator.contains("reactor.core.scheduler.")) {
      return creator.contains("Scheduler.get(")
              || creator.contains(".createBoundedExecutorService(")
          ? "reactor"
          : null;
    }
    return creator.contains(".internal.schedulers.SchedulerPoolFactory.create(") ? "rxjava" : null;
  }

  public boolean hasSite() {
    return !site.equals(UNKNOWN);
  }

  /** A glob for the pool's threads. A real worker's name corrects what the factory suggested. */
  public String threadPattern(@Nullable String workerName) {
    if (threadPattern != null && (workerName == null || Glob.matches(threadPattern, workerName))) {
      return threadPattern;
    }
    return workerName == null ? UNKNOWN : boundedPattern(ThreadNames.pattern(workerName));
  }

  /**
   * Whether a glob fits the name, or the frame that made the pool in any of the forms that a user
   * might type.
   */
  public boolean matches(String glob) {
    if (Glob.matches(glob, name)) {
      return true;
    } else if (creator == null) {
      return false;
    }
    String method = creator.substring(0, creator.indexOf('('));
    int dot = method.lastIndexOf('.');
    String className = method.substring(0, dot);
    return Glob.matches(glob, creator)
        || Glob.matches(glob, method)
        || Glob.matches(glob, className)
        || Glob.matches(glob, CreationStack.shortName(className, method.substring(dot + 1)));
  }

  private static String bounded(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
  }

  /** A pattern that is cut short ends in a star, and so still fits its threads. */
  private static String boundedPattern(String pattern) {
    return pattern.length() <= LONGEST_TEXT ? pattern : bounded(pattern) + "*";
  }
}
