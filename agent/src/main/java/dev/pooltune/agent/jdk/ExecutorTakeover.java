package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.ClassShape;
import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.bytecode.Rewriter;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.Log;
import dev.pooltune.core.support.RunningJdk;
import java.security.PrivilegedAction;
import java.util.concurrent.PooltuneHooks;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides how far to go into {@code ThreadPoolExecutor}, rewrites it, and listens for its pools.
 */
public final class ExecutorTakeover implements Rewriter, Consumer<Object> {
  private static final String EXECUTOR = "java.util.concurrent.ThreadPoolExecutor";
  private static final String QUEUE = "java.util.concurrent.LinkedBlockingQueue";

  private final Options options;
  private final Log log;
  private final PoolRegistry registry;

  /** Set as the class is first rewritten, and so before any constructor reports to us. */
  private volatile @Nullable NewPools newPools;

  /** Whether a pool was made with too little stack, and so must be found like an older one. */
  private volatile boolean missedPool;

  public ExecutorTakeover(Options options, PoolRegistry registry) {
    this.options = options;
    this.log = options.log();
    this.registry = registry;
  }

  public void install(JdkClasses classes) throws Exception {
    // Loads the class now: there may be no stack for that when it is needed.
    boolean unused = StackRoom.exists();
    PooltuneHooks.constructorListener = this;
    rewriteWith(classes);
    CatchUp catchUp = new CatchUp(classes);
    registry.scheduler().repeat(catchUp, TimeUnit.SECONDS.toNanos(2), catchUp);
  }

  private void rewriteWith(JdkClasses classes) throws Exception {
    if (!options.swaps()) {
      classes.rewriteLast(EXECUTOR, this);
      return;
    }
    if (options.adoptsQueues()) {
      classes.rewriteFirst(QUEUE, new QueueRewriter(log));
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
    if (!StackRoom.exists()) {
      return null;
    }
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
      log.warn(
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
      log.warn(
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
    if (pools == null || !StackRoom.exists()) {
      missedPool = true;
      return;
    }
    RunningJdk.privileged(
        new PrivilegedAction<@Nullable Void>() {
          @Override
          public @Nullable Void run() {
            try {
              pools.manage(pool);
            } catch (Throwable failure) {
              log.warn("A " + pool.getClass().getName() + " is left alone: " + failure);
            }
            return null;
          }
        });
  }

  /**
   * Does on our thread what the host's had too little stack for. Near the end of a stack the JVM
   * loads a class without calling any agent, so we can only look whether that has happened.
   */
  private final class CatchUp implements Runnable, BooleanSupplier {
    private final JdkClasses classes;
    private volatile boolean rewroteAgain;

    CatchUp(JdkClasses classes) {
      this.classes = classes;
    }

    @Override
    public boolean getAsBoolean() {
      return newPools == null ? !rewroteAgain : missedPool;
    }

    @Override
    public void run() {
      if (classes.loaded(EXECUTOR) == null) {
        return;
      }
      try {
        if (newPools == null) {
          rewroteAgain = true;
          missedPool = true;
          rewriteWith(classes);
        }
        boolean search = missedPool && PooltuneHooks.olderPoolListener == null;
        missedPool = false;
        if (search) {
          findOlderPools(classes);
        }
      } catch (Exception failure) {
        log.warn("Pools that were made with a nearly full stack are missed: " + failure);
      }
    }
  }
}
