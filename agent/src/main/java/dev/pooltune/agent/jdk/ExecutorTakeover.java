package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.ClassShape;
import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.bytecode.Rewriter;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.RunningJdk;
import java.security.PrivilegedAction;
import java.util.concurrent.PooltuneHooks;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides how far to go into {@code ThreadPoolExecutor}, rewrites it, and listens for its pools.
 */
public final class ExecutorTakeover implements Rewriter, Consumer<Object> {
  private static final String EXECUTOR = "java.util.concurrent.ThreadPoolExecutor";
  private static final String QUEUE = "java.util.concurrent.LinkedBlockingQueue";

  private final Options options;
  private final PoolRegistry registry;

  /** Set as the class is first rewritten, and so before any constructor reports to us. */
  private volatile @Nullable NewPools newPools;

  public ExecutorTakeover(Options options, PoolRegistry registry) {
    this.options = options;
    this.registry = registry;
  }

  public void install(JdkClasses classes) throws Exception {
    PooltuneHooks.constructorListener = this;
    if (!options.swaps()) {
      classes.rewriteLast(EXECUTOR, this);
      return;
    }
    if (options.adoptsQueues()) {
      classes.rewriteFirst(QUEUE, new QueueRewriter(options.log()));
    }
    classes.rewriteFirst(EXECUTOR, this);
  }

  /** Manages the pools that were made before the class was rewritten, if there can be any. */
  public void findOlderPools(JdkClasses classes) {
    NewPools pools = newPools;
    if (pools != null && classes.loaded(EXECUTOR) != null) {
      new OlderPools(registry, pools.reach).install();
    }
  }

  @Override
  public byte @Nullable [] rewrite(byte[] classFile) {
    ClassShape shape = new ClassShape(classFile);
    if (shape.alreadyOurs) {
      return null;
    }
    NewPools pools = newPools;
    // A later rewrite, after someone has redefined the class, must suit the pools that exist.
    Reach reach = pools != null ? pools.reach : chooseReach(shape);
    byte[] rewritten = new ExecutorPatch(reach).applyTo(classFile);
    if (pools == null) {
      newPools = new NewPools(options, registry, reach);
    }
    return rewritten;
  }

  private Reach chooseReach(ClassShape shape) {
    String difference = ExecutorShape.difference(shape);
    if (difference != null) {
      options
          .log()
          .warn(
              "ThreadPoolExecutor is not the class that we know ("
                  + difference
                  + "), so pools are only observed.");
      return Reach.PUBLIC_METHODS;
    }
    if (!options.swaps()) {
      return Reach.FIELDS;
    }
    String advised = ExecutorShape.advisedByAnotherAgent(shape);
    if (advised != null) {
      options
          .log()
          .warn(
              "Another agent has changed ThreadPoolExecutor."
                  + advised
                  + ", so pools are only observed. To swap them, put pooltune's -javaagent first.");
      return Reach.FIELDS;
    }
    return Reach.ENGINE;
  }

  /** A pool's constructor is ending. */
  @Override
  public void accept(Object pool) {
    NewPools pools = newPools;
    if (pools == null) {
      return;
    }
    RunningJdk.privileged(
        new PrivilegedAction<@Nullable Void>() {
          @Override
          public @Nullable Void run() {
            try {
              pools.manage(pool);
            } catch (Throwable failure) {
              options.log().warn("A " + pool.getClass().getName() + " is left alone: " + failure);
            }
            return null;
          }
        });
  }
}
