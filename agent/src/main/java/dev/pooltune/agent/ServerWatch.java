package dev.pooltune.agent;

import dev.pooltune.agent.bytecode.ClassPatch;
import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.agent.bytecode.MethodPatch;
import dev.pooltune.agent.bytecode.Rewriter;
import dev.pooltune.core.jmx.JmxPublisher;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.concurrent.PooltuneHooks;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Publishes the MBeans once someone else has created the platform MBean server. Creating it would
 * fix the logging manager and the server's builder for good, which some hosts set inside {@code
 * main}. Until then no JMX class is loaded, so a runtime without JMX needs no special case.
 */
final class ServerWatch implements Rewriter, Consumer<Object> {
  private static final String FACTORY = "java.lang.management.ManagementFactory";

  private final JmxPublisher publisher;

  private ServerWatch(PoolRegistry registry) {
    publisher = new JmxPublisher(registry, true);
  }

  static void install(JdkClasses classes, Instrumentation instrumentation, PoolRegistry registry)
      throws Exception {
    ServerWatch watch = new ServerWatch(registry);
    PooltuneHooks.serverListener = watch;
    classes.rewriteLast(FACTORY, watch);
    Class<?> factory = classes.loaded(FACTORY);
    if (factory != null) {
      JdkAccess.open(instrumentation, factory, "java.lang.management");
      Field field = Members.field(factory, "platformMBeanServer");
      Object server;
      // The lock of getPlatformMBeanServer(): a call that began before the rewrite has ended.
      synchronized (factory) {
        server = field.get(null);
      }
      if (server != null) {
        PooltuneHooks.serverExists(server);
      }
    }
  }

  /** Makes {@code getPlatformMBeanServer()} pass what it returns to {@link #accept}. */
  @Override
  public byte[] rewrite(byte[] classFile) {
    return new ClassPatch() {
      @Override
      public MethodVisitor patch(MethodVisitor method, String name, String descriptor) {
        if (!name.equals("getPlatformMBeanServer")) {
          return method;
        }
        return new MethodPatch(method, name, descriptor) {
          @Override
          public void visitInsn(int opcode) {
            if (opcode == Opcodes.ARETURN) {
              mv.visitInsn(Opcodes.DUP);
              callStatic(HOOKS, "serverExists", "(Ljava/lang/Object;)V");
            }
            super.visitInsn(opcode);
          }
        };
      }
    }.applyTo(classFile);
  }

  @Override
  public void accept(Object server) {
    publisher.publishTo(server);
  }
}
