package dev.pooltune.agent.jdk;

/** How far we go into {@code ThreadPoolExecutor}. */
enum Reach {
  /** New pools run on our engine. */
  ENGINE,
  /** Pools keep the JDK's engine. We read its fields, and see its setters and rejections. */
  FIELDS,
  /** The class is not one that we know. We learn of new pools, and use their public methods. */
  PUBLIC_METHODS
}
