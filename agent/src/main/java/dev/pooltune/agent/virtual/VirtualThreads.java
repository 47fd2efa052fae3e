package dev.pooltune.agent.virtual;

import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.bytecode.Rewriter;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.UnmodifiableClassException;
import java.util.concurrent.PooltuneHooks;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Begins to watch virtual threads when the JDK's builders load. Until then it is the only class.
 */
public final class VirtualThreads implements Rewriter {
  private static final String BUILDERS = "java.lang.ThreadBuilders";

  private final PoolRegistry registry;
  private final AtomicBoolean watching = new AtomicBoolean();

  private VirtualThreads(PoolRegistry registry) {
    this.registry = registry;
  }

  public static void install(JdkClasses classes, PoolRegistry registry)
      throws UnmodifiableClassException {
    VirtualThreads rewriter = new VirtualThreads(registry);
    classes.rewriteLast(BUILDERS + "$VirtualThreadFactory", rewriter);
    classes.rewriteLast(BUILDERS, rewriter);
  }

  @Override
  public byte[] rewrite(byte[] classFile) {
    if (!watching.getAndSet(true)) {
      Sources sources = new Sources(registry);
      PooltuneHooks.virtualSourceNumbers = sources;
      PooltuneHooks.virtualSources = sources;
    }
    return new VirtualThreadPatch().applyTo(classFile);
  }
}
