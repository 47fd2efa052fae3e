package dev.pooltune.agent.bytecode;

import org.jspecify.annotations.Nullable;

/** Changes one class of the JDK. It may add instructions, but no field and no method. */
public interface Rewriter {
  /** Returns the new class file, or null to leave the class as it is. */
  byte @Nullable [] rewrite(byte[] classFile);
}
