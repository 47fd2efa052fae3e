package dev.pooltune.agent.bytecode;

import dev.pooltune.core.support.Log;
import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@link Rewriter}s to the JDK's classes: as each loads, or at once if it already has. It
 * loads none of them, since some agents can change a class only as it loads.
 */
public final class JdkClasses {
  private final Instrumentation instrumentation;
  private final Log log;
  private final Transformer first = new Transformer();
  private final Transformer last = new Transformer();

  public JdkClasses(Instrumentation instrumentation, Log log) {
    this.instrumentation = instrumentation;
    this.log = log;
  }

  /**
   * Rewrites a class before other agents do, so that their advice wraps ours and still runs when we
   * take a call over. The JVM runs transformers that cannot retransform before all that can.
   */
  public void rewriteFirst(String className, Rewriter rewriter)
      throws IOException, ClassNotFoundException, UnmodifiableClassException {
    first.add(className, rewriter, false);
    Class<?> type = loaded(className);
    if (type != null) {
      // Only a redefinition passes through every transformer again.
      byte[] original = ClassFiles.resource(type, type.getSimpleName() + ".class");
      instrumentation.redefineClasses(new ClassDefinition(type, original));
    }
  }

  /** Rewrites a class as other agents have left it. For changes whose order does not matter. */
  public void rewriteLast(String className, Rewriter rewriter) throws UnmodifiableClassException {
    last.add(className, rewriter, true);
    Class<?> type = loaded(className);
    if (type != null) {
      instrumentation.retransformClasses(type);
    }
  }

  /** A class of the boot loader, if it has been loaded. */
  public @Nullable Class<?> loaded(String className) {
    for (Class<?> type : instrumentation.getInitiatedClasses(null)) {
      if (type.getName().equals(className)) {
        return type;
      }
    }
    return null;
  }

  public void stopRewriting() {
    instrumentation.removeTransformer(first);
    instrumentation.removeTransformer(last);
  }

  private final class Transformer implements ClassFileTransformer {
    private final Map<String, Rewriter> rewriters = new ConcurrentHashMap<>();

    void add(String className, Rewriter rewriter, boolean canRetransform) {
      boolean unused = rewriters.isEmpty();
      rewriters.put(className.replace('.', '/'), rewriter);
      if (unused) {
        instrumentation.addTransformer(this, canRetransform);
      }
    }

    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String name,
        @Nullable Class<?> redefined,
        @Nullable ProtectionDomain domain,
        byte[] classFile) {
      Rewriter rewriter = loader == null && name != null ? rewriters.get(name) : null;
      if (rewriter == null) {
        return null;
      }
      try {
        return rewriter.rewrite(classFile);
      } catch (Throwable failure) {
        log.warn(name + " is left as it is, because rewriting it failed: " + failure);
        return null;
      }
    }
  }
}
