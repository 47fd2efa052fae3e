package dev.pooltune.sample;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.pooltune.core.naming.CreationStack;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Lives outside our packages, so that its frames count as an application's. */
class OriginTest {
  private static final Origin FROM_STATIC_FIELD = new Pool(null).origin;

  private final Origin fromField = new Pool(null).origin;

  @Test
  void readsThePrefixOfLibrariesFactories() {
    assertThat(
            Stream.of(
                new CustomizableThreadFactory("mail-"),
                new ThreadFactoryBuilder().setNameFormat("mail-%d").build(),
                new DefaultThreadFactory("mail"),
                BasicThreadFactory.builder().namingPattern("mail-%02d").build(),
                new ThreadFactoryBuilder().setThreadFactory(new CountingFactory("mail")).build(),
                capturing("mail_")))
        .map(factory -> new Pool(factory).origin.name())
        .containsOnly("mail");
  }

  @Test
  void neverCallsTheFactory() {
    CustomizableThreadFactory factory = new CustomizableThreadFactory("mail-");

    assertThat(new Pool(factory).origin.name()).isEqualTo("mail");
    assertThat(factory.newThread(() -> {}).getName()).isEqualTo("mail-1");
  }

  @ParameterizedTest
  @CsvSource({
    "rpc-%d-worker, rpc-worker",
    "shard-7-%s, shard-7",
    "io[%d], io",
    "job #{}, job",
    "100%%-%1$d, 100%",
    "Client@6d06d69c-%d, Client",
    "pool-%d-thread-%d, OriginTest.dropsWhatVariesAndKeepsTheRest",
    "%d, OriginTest.dropsWhatVariesAndKeepsTheRest"
  })
  void dropsWhatVariesAndKeepsTheRest(String format, String name) {
    assertThat(new Pool(capturing(format)).origin.name()).isEqualTo(name);
  }

  @Test
  void dropsCountersAndRandomIdsButNotPorts() {
    assertThat(new Pool(new CountingFactory("web-8080")).origin.name()).isEqualTo("web-8080");
    assertThat(new Pool(capturing("feed-" + UUID.randomUUID() + "-io-")).origin.name())
        .isEqualTo("feed-io");
  }

  @Test
  void elseNamesThePoolAfterItsMaker() throws ReflectiveOperationException {
    Supplier<Pool> lambda = () -> new Pool(Thread::new);

    assertThat(
            Stream.of(
                new Pool(Executors.defaultThreadFactory()),
                new Subclass(),
                lambda.get(),
                Subclass.class.getDeclaredConstructor().newInstance()))
        .map(pool -> pool.origin.name())
        .containsOnly("OriginTest.elseNamesThePoolAfterItsMaker");
    assertThat(fromField.name()).isEqualTo("OriginTest.new");
    assertThat(FROM_STATIC_FIELD.name()).isEqualTo("OriginTest.static");
    assertThat(fromField.site()).matches(".*sample.OriginTest.<init>\\(OriginTest.java:\\d+\\)");
    assertThat(CreationStack.shortName("a.Shop$Cart$1$$SpringCGLIB$$0", "pay"))
        .isEqualTo("Shop.Cart.pay");
  }

  @ParameterizedTest
  @CsvSource({
    "sun.rmi.runtime.RuntimeUtil, <init>, true",
    "java.lang.ProcessHandleImpl, <clinit>, true",
    "java.lang.VirtualThread, createDelayedTaskScheduler, true",
    "java.lang.VirtualThread, run, false",
    "jdk.internal.net.http.HttpClientImpl, <init>, false"
  })
  void knowsTheJdksOwnPoolsByTheirStack(String className, String method, boolean internal) {
    StackTraceElement[] frames = {
      new StackTraceElement(Executors.class.getName(), "newSingleThreadExecutor", null, -1),
      new StackTraceElement(className, method, null, -1),
      new StackTraceElement("com.acme.Shop", "open", null, -1),
      new StackTraceElement("sun.rmi.server.UnicastServerRef", "dispatch", null, -1)
    };
    CreationStack stack = new CreationStack(frames, Pool.class);

    assertThat(stack.isJdkInternal()).isEqualTo(internal);
    assertThat(stack.creator()).isSameAs(frames[internal ? 1 : 2]);
    assertThat(stack.promisesOneThread()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "http-nio-8080-exec-12, http-nio-8080-exec, false",
    "pool-3-thread-1, pool-3-thread, false",
    "17, pool, false",
    "process reaper, process reaper, true",
    "RMI TCP Connection(idle), RMI TCP Connection(idle), true"
  })
  void namesAFoundPoolAfterItsThread(String thread, String name, boolean internal) {
    assertThat(Origin.ofThread(thread))
        .extracting(Origin::name, Origin::site, Origin::isJdkInternal)
        .containsExactly(name, "unknown", internal);
  }

  @ParameterizedTest
  @CsvSource({
    "MAIL, true",
    "m?i*, true",
    "dev.pooltune.sample.*, true",
    "dev.pooltune.sample.OriginTest, true",
    "OriginTest.excludesByNameOrSite, true",
    "*(OriginTest.java:*, true",
    "mai, false",
    "com.*, false"
  })
  void excludesByNameOrSite(String glob, boolean excluded) {
    PoolRegistry registry = new PoolRegistry(Options.parse("exclude=" + glob, false));

    assertThat(registry.excludes(new Pool(capturing("mail-")).origin)).isEqualTo(excluded);
  }

  @Test
  void theSiteIsTheApplicationsFrameWhileNameAndExclusionGoByTheLibrarys() {
    Origin origin = BeanUtils.instantiateClass(Subclass.class).origin;

    assertThat(origin.site()).contains("OriginTest.theSiteIsTheApplicationsFrame");
    assertThat(origin.name()).isEqualTo("BeanUtils.instantiateClass");
    assertThat(origin.matches("org.springframework.*")).isTrue();
    assertThat(origin.matches("dev.pooltune.sample.*")).isFalse();
  }

  @Test
  void aPoolThatSpringMakesByItselfHasItsBeanForASite() {
    DefaultListableBeanFactory beans = new DefaultListableBeanFactory();
    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
    executor.setBeanName("mailExecutor");
    beans.registerBeanDefinition("own", new RootBeanDefinition(Subclass.class));
    RootBeanDefinition withExecutor = new RootBeanDefinition(Pool.class);
    withExecutor.getConstructorArgumentValues().addGenericArgumentValue(executor);
    beans.registerBeanDefinition("executors", withExecutor);

    assertThat(((Pool) beans.getBean("executors")).origin.site())
        .isEqualTo("Spring bean mailExecutor");
    assertThat(((Pool) beans.getBean("own")).origin.site()).startsWith("org.springframework.");
  }

  @Test
  void aLongThreadNameGivesABoundedPatternThatStillFits() {
    String thread = "x".repeat(100_000) + "-1";
    Origin fromFactory = new Pool(capturing("x".repeat(100_000) + "-")).origin;

    assertThat(
            List.of(
                fromFactory.threadPattern(null),
                Origin.ofThread(thread).threadPattern(thread),
                Origin.named("web").threadPattern(thread)))
        .containsOnly("x".repeat(200) + "*");
  }

  private static ThreadFactory capturing(String prefix) {
    return task -> new Thread(task, prefix);
  }

  private static class Pool {
    final Origin origin;

    Pool(ThreadFactory factory) {
      origin = Origin.ofCaller(factory, getClass());
    }
  }

  private static final class Subclass extends Pool {
    Subclass() {
      super(null);
    }
  }

  /** The factory that many applications write for themselves. */
  private static final class CountingFactory implements ThreadFactory {
    private static final AtomicInteger POOLS = new AtomicInteger();

    private final String namePrefix;

    CountingFactory(String name) {
      namePrefix = name + "-" + POOLS.incrementAndGet() + "-";
    }

    @Override
    public Thread newThread(Runnable task) {
      return new Thread(task, namePrefix);
    }
  }
}
