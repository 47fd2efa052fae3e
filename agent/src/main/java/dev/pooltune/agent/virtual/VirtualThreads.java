package dev.pooltune.agent.virtual;

import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.bytecode.Rewriter;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.concurrent.PooltuneHooks;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Begins to watch virtual threads when the JDK's builders load. Until then it is the only class.
 */
public final class VirtualThreads implements Rewriter, ClassFileTransformer {
  private static final String BUILDERS = "java.lang.ThreadBuilders";
  private static final String JETTY = "org/eclipse/jetty/util/thread/VirtualThreadPool";

  private final PoolRegistry registry;
  private final AtomicBoolean watching = new AtomicBoolean();

  private VirtualThreads(PoolRegistry registry) {
    this.registry = registry;
  }

  public static void install(
      JdkClasses classes, Instrumentation instrumentation, PoolRegistry registry)
      throws UnmodifiableClassException {
    VirtualThreads rewriter = new VirtualThreads(registry);
    classes.rewriteLast(BUILDERS + "$VirtualThreadFactory", rewriter);
    classes.rewriteLast(BUILDERS, rewriter);
    instrumentation.addTransformer(rewriter, true);
    String jetty = JETTY.replace('/', '.');
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getName().equals(jetty)) {
        instrumentation.retransformClasses(loaded);
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> alreadyLoaded,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    return JETTY.equals(internalName) ? new JettyHandOver().applyTo(classFile) : null;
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
