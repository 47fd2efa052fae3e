package dev.pooltune.core.naming;

/** Tells whose code a class is, by its name: the JDK's, ours, a library's or the application's. */
public final class Packages {
  private static final String[] JDK = {
    "java.",
    "javax.management.",
    "javax.swing.",
    "jdk.",
    "sun.",
    "com.sun.jmx.",
    "com.sun.jndi.",
    "com.sun.net.httpserver.",
    "com.sun.proxy."
  };

  /** Frameworks, drivers and clients that stand between a pool and the application's own code. */
  private static final String[] LIBRARIES = {
    "ch.qos.",
    "com.alibaba.",
    "com.fasterxml.",
    "com.mchange.",
    "com.google.",
    "com.microsoft.",
    "com.mongodb.",
    "com.mysql.",
    "com.sun.",
    "com.zaxxer.",
    "feign.",
    "io.github.resilience4j.",
    "io.grpc.",
    "io.lettuce.",
    "io.micrometer.",
    "io.netty.",
    "io.opentelemetry.",
    "io.quarkus.",
    "io.reactivex.",
    "io.undertow.",
    "io.vertx.",
    "jakarta.",
    "javax.",
    "kotlin.",
    "kotlinx.",
    "okhttp3.",
    "okio.",
    "oracle.",
    "org.apache.",
    "org.eclipse.",
    "org.h2.",
    "org.hibernate.",
    "org.jboss.",
    "org.jooq.",
    "org.mariadb.",
    "org.mybatis.",
    "org.postgresql.",
    "org.quartz.",
    "org.slf4j.",
    "org.springframework.",
    "reactor.",
    "redis.clients.",
    "scala.",
    "software.amazon.",
    "tools.jackson."
  };

  /** The library's package is put together at run time, so that relocation does not rewrite it. */
  private static final String[] OURS = {
    "dev.pooltune.agent.",
    "dev.pooltune.".concat("core."),
    parentOf(parentOf(Packages.class.getName())).concat(".")
  };

  private Packages() {}

  public static boolean isJdk(String className) {
    return startsWithAny(className, JDK);
  }

  /** Whether the thread is one that virtual threads run on. */
  public static boolean isCarrier(Thread thread) {
    return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
  }

  public static boolean isOurs(String className) {
    return startsWithAny(className, OURS);
  }

  public static boolean isApplications(String className) {
    return !isJdk(className) && !isOurs(className) && !startsWithAny(className, LIBRARIES);
  }

  public static boolean startsWithAny(String text, String[] prefixes) {
    for (String prefix : prefixes) {
      if (text.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static String parentOf(String name) {
    return name.substring(0, name.lastIndexOf('.'));
  }
}
