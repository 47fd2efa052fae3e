package dev.pooltune.it.hosts;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.none;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.FixedValue;

/** A host that makes a class with its own Byte Buddy, and advises the JDK's pool with it too. */
public final class ByteBuddyProgram {
  private static final String ADVISED = "host.advised";

  private ByteBuddyProgram() {}

  /** Inlined into the JDK's class, from where only JDK types can be seen. */
  public static final class CountCalls {
    private CountCalls() {}

    @Advice.OnMethodEnter
    public static void enter() {
      System.setProperty(ADVISED, Integer.toString(Integer.getInteger(ADVISED, 0) + 1));
    }
  }

  public static void main(String[] arguments) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    new AgentBuilder.Default()
        .disableClassFormatChanges()
        .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
        .ignore(none())
        .type(named("java.util.concurrent.ThreadPoolExecutor"))
        .transform(
            (builder, type, loader, module, domain) ->
                builder.visit(Advice.to(CountCalls.class).on(named("shutdown"))))
        .installOn(ByteBuddyAgent.getInstrumentation());
    Executors.newFixedThreadPool(1).shutdown();

    System.out.println("shutdowns advised: " + Integer.getInteger(ADVISED));
    System.out.println("newest Java known: " + ClassFileVersion.latest().getJavaVersion());
    System.out.println(pool.submit(ByteBuddyProgram::generatedGreeting).get());
    System.out.println(pool.submit(Probe::engine).get());
    Probe.awaitEndOfInput();
    pool.shutdown();
  }

  private static String generatedGreeting() throws ReflectiveOperationException {
    return new ByteBuddy()
        .subclass(Object.class)
        .method(named("toString"))
        .intercept(FixedValue.value("hello from a generated class"))
        .make()
        .load(ByteBuddyProgram.class.getClassLoader())
        .getLoaded()
        .getConstructor()
        .newInstance()
        .toString();
  }
}
