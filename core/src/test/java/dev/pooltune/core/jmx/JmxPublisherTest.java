package dev.pooltune.core.jmx;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.settings.Setting;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerFactory;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class JmxPublisherTest {
  private final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final PoolRegistry registry = new PoolRegistry(Options.parse("log=off", false));
  private final List<ManagedPool> held = new ArrayList<>();

  @Test
  void registersHeldAndLaterPoolsUntilTheyTerminate() throws JMException {
    ManagedPool early = add("early", FakePool.fixed(1));
    JmxPublisher publisher = new JmxPublisher(registry, false);
    publisher.publishTo(server);
    publisher.publishTo(server);
    add("late", FakePool.fixed(1));
    assertThat(registered()).containsExactlyInAnyOrder(name("early"), name("late"));

    early.terminated();
    assertThat(registered()).containsExactly(name("late"));
  }

  @Test
  void aNameThatAnotherCopyHasTakenGetsTheNextNumber() throws JMException {
    PoolRegistry other = new PoolRegistry(Options.defaults());
    new JmxPublisher(other, true).publishTo(server);
    held.add(other.add(this, FakePool.fixed(1), Origin.named("mail")));
    publish();

    ManagedPool ours = add("mail", FakePool.fixed(2));
    assertThat(ours.name()).isEqualTo("mail-2");
    assertThat(server.getAttribute(name("mail-2"), "CorePoolSize")).isEqualTo(2);
    ours.terminated();
    assertThat(registered()).containsExactly(name("mail"));
  }

  @Test
  void textFromTheHostStaysOneName() throws JMException {
    publish();
    String hostile = "a,type=Agent:\"*?\nb";
    add(hostile, FakePool.fixed(1));

    assertThat(registered()).containsExactly(name(ObjectName.quote(hostile)));
  }

  @Test
  void aPoolThatEndsWhileItIsRegisteredLeavesNoMBean() throws JMException {
    ManagedPool pool = add("mail", FakePool.fixed(1));
    NotificationListener endsThePool = (notification, handback) -> pool.terminated();
    server.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, endsThePool, null, null);
    publish();

    assertThat(registered()).isEmpty();
    assertThat(registry.listedCount()).isZero();
  }

  @Test
  void whatTheServerFailsToDoIsTriedAgain() throws JMException {
    AtomicBoolean heapIsFull = new AtomicBoolean(true);
    InvocationHandler failing =
        (proxy, method, arguments) -> {
          if (heapIsFull.get() && method.getName().endsWith("registerMBean")) {
            throw new OutOfMemoryError();
          }
          return method.invoke(server, arguments);
        };
    Class<?>[] types = {MBeanServer.class};
    ManagedPool pool = add("mail", FakePool.fixed(1));
    new JmxPublisher(registry, true).publishTo(Proxy.newProxyInstance(null, types, failing));
    assertThat(registered()).isEmpty();

    heapIsFull.set(false);
    registry.startOnDemand();
    await()
        .atMost(2, MINUTES)
        .until(() -> server.queryNames(new ObjectName("pooltune:*"), null).size() == 2);

    heapIsFull.set(true);
    pool.terminated();
    assertThat(registered()).containsExactly(name("mail"));
    heapIsFull.set(false);
    await().atMost(2, MINUTES).until(() -> registered().isEmpty() && registry.size() == 0);
  }

  @Test
  void oneRequestTakesOneFreshReading() throws JMException {
    publish();
    FakePool view = FakePool.fixed(1);
    AtomicInteger length = new AtomicInteger(3);
    view.length = length::get;
    add("mail", view);
    assertThat(server.getAttribute(name("mail"), "QueueLength")).isEqualTo(3);

    view.length = length::incrementAndGet;
    assertThat(
            server
                .getAttributes(name("mail"), new String[] {"QueueLength", "QueueLength"})
                .asList())
        .extracting(Attribute::getValue)
        .containsExactly(4, 4);
  }

  @Test
  void whatAPoolCannotMeasureIsNotZero() throws JMException {
    publish();
    add("mail", FakePool.fixed(1));

    assertThat(server.getAttribute(name("mail"), "RejectedTaskCount")).isEqualTo(-1L);
    assertThat(server.getAttribute(name("mail"), "LargestPoolSize")).isEqualTo(-1);
    assertThat(server.getAttribute(name("mail"), "RunTimeMillisP99")).isEqualTo(Double.NaN);
    assertThat(server.getAttribute(name("mail"), "TasksPerSecond")).isEqualTo(Double.NaN);
  }

  @Test
  void aFixedSettingIsReadOnlyAndAWriteGetsTheReason() throws JMException {
    publish();
    FakePool view = FakePool.cached();
    view.fixed.put(Setting.REJECTION_POLICY, "It has no policy.");
    add("mail", view);

    assertThat(Stream.of(server.getMBeanInfo(name("mail")).getAttributes()))
        .filteredOn(MBeanAttributeInfo::isWritable)
        .extracting(MBeanAttributeInfo::getName)
        .containsExactly(
            "CorePoolSize",
            "MaximumPoolSize",
            "KeepAliveTimeMillis",
            "AllowCoreThreadTimeOut",
            "AutoSize");
    assertThatThrownBy(() -> server.setAttribute(name("mail"), new Attribute("QueueCapacity", 5)))
        .isInstanceOf(InvalidAttributeValueException.class)
        .hasMessageContaining("holds no tasks");
  }

  @Test
  void severalAttributesAreSetAllOrNone() throws JMException {
    publish();
    add("mail", FakePool.fixed(1));
    Attribute timeOut = new Attribute("AllowCoreThreadTimeOut", true);
    AttributeList bad = new AttributeList(List.of(new Attribute("CorePoolSize", 5), timeOut));
    AttributeList good =
        new AttributeList(List.of(timeOut, new Attribute("KeepAliveTimeMillis", 5L)));

    assertThat(server.setAttributes(name("mail"), bad)).isEmpty();
    assertThat(server.getAttribute(name("mail"), "CorePoolSize")).isEqualTo(1);
    assertThat(server.setAttributes(name("mail"), good)).isEqualTo(good);
  }

  @Test
  void aThrowingPoolCostsOnlyItsOwnValues() throws JMException {
    publish();
    FakePool broken = FakePool.fixed(1);
    broken.length =
        () -> {
          throw new HostsOwnException();
        };
    add("broken", broken);
    add("sound", FakePool.fixed(1));

    assertThatThrownBy(() -> server.getAttribute(name("broken"), "QueueLength"))
        .rootCause()
        .isExactlyInstanceOf(IllegalStateException.class)
        .hasMessageContaining("HostsOwnException");
    assertThat(server.getAttribute(new ObjectName("pooltune:type=Agent"), "Pools"))
        .asInstanceOf(InstanceOfAssertFactories.list(Map.class))
        .extracting(row -> row.get("name") + " " + row.get("PoolSize") + row.get("QueueLength"))
        .containsExactly("broken 0null", "sound 00");
  }

  private void publish() {
    new JmxPublisher(registry, true).publishTo(server);
  }

  private ManagedPool add(String name, FakePool view) {
    ManagedPool pool = registry.add(view, view, Origin.named(name));
    held.add(pool);
    return pool;
  }

  private List<ObjectName> registered() throws JMException {
    return List.copyOf(server.queryNames(name("*"), null));
  }

  private static ObjectName name(String name) throws JMException {
    return new ObjectName("pooltune:type=ThreadPool,name=" + name);
  }

  private static final class HostsOwnException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
