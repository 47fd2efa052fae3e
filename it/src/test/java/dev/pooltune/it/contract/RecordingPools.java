package dev.pooltune.it.contract;

import static net.bytebuddy.matcher.ElementMatchers.namedOneOf;
import static net.bytebuddy.matcher.ElementMatchers.not;

import dev.pooltune.core.TunableThreadPoolExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.SuperMethodCall;

/**
 * Generates the recording subclasses that {@link PoolClass} names. Written by hand, they would be
 * the same forty overrides three times.
 */
final class RecordingPools {
  private RecordingPools() {}

  static void generateInto(Path folder) throws IOException {
    generate(ThreadPoolExecutor.class, PoolClass.RECORDING.generatedName(false), folder);
    generate(TunableThreadPoolExecutor.class, PoolClass.RECORDING.generatedName(true), folder);
    generate(
        ScheduledThreadPoolExecutor.class,
        PoolClass.RECORDING_SCHEDULED.generatedName(false),
        folder);
  }

  private static void generate(Class<?> superclass, String name, Path folder) throws IOException {
    new ByteBuddy(ClassFileVersion.JAVA_V8)
        .subclass(superclass)
        .name(name)
        // An override would make every pool finalizable, and Java 8 has no close.
        .method(not(namedOneOf("finalize", "close")))
        .intercept(Advice.to(Report.class).wrap(SuperMethodCall.INSTANCE))
        .make()
        .saveIn(folder.toFile());
  }

  /** Inlined at the start of each override. */
  static final class Report {
    private Report() {}

    @Advice.OnMethodEnter
    static void enter(@Advice.Origin("#m") String method, @Advice.AllArguments Object[] arguments) {
      PoolClass.called(method, arguments);
    }
  }
}
