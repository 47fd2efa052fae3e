package dev.pooltune.core.jmx;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.TaskListing;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.PoolEntry;
import dev.pooltune.core.registry.PoolListener;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.SettingText;
import dev.pooltune.core.support.HostText;
import dev.pooltune.core.tuning.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.InvalidAttributeValueException;
import javax.management.ListenerNotFoundException;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanRegistration;
import javax.management.MBeanServer;
import javax.management.NotificationEmitter;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** One pool's MBean. It reaches the pool through its entry, and so does not keep it alive. */
final class PoolBean extends Bean implements NotificationEmitter, MBeanRegistration, PoolListener {
  private static final int LONGEST_PROFILE_SECONDS = 60;
  private static final MBeanInfo CLASS_NAME_ONLY =
      new MBeanInfo(PoolBean.class.getName(), "", null, null, null, null);

  private final PoolEntry entry;
  private final ObjectName name;
  private final BeanServer server;
  private final PoolRegistry registry;
  private volatile boolean registered;
  private volatile @Nullable MBeanInfo info;

  /** Null until somebody listens, which for most pools is never. */
  private volatile @Nullable Notifier notifier;

  PoolBean(PoolEntry entry, ObjectName name, BeanServer server, PoolRegistry registry) {
    this.entry = entry;
    this.name = name;
    this.server = server;
    this.registry = registry;
  }

  /**
   * Before it registers a bean, the server asks only to learn the class name. That happens in the
   * pool's constructor, which should not pay for setting up the attributes.
   */
  @Override
  public MBeanInfo getMBeanInfo() {
    if (registered && info == null) {
      info = PoolBeanInfo.of(entry.pool());
    }
    MBeanInfo full = info;
    return full == null ? CLASS_NAME_ONLY : full;
  }

  @Override
  public ObjectName preRegister(MBeanServer mbeanServer, ObjectName objectName) {
    registered = true;
    return objectName;
  }

  @Override
  public void postRegister(Boolean done) {}

  @Override
  public void preDeregister() {}

  @Override
  public void postDeregister() {}

  @Override
  Function<String, @Nullable Object> request(String... attributes) {
    registry.keepTicking();
    ManagedPool pool = entry.pool();
    if (pool == null) {
      return attribute -> {
        throw dropped();
      };
    }
    PoolRequest request = new PoolRequest(pool, attributes);
    return attribute -> read(request, attribute);
  }

  /**
   * Besides the listed attributes there are some for users who may read but not invoke. They are
   * costly, and unlisted so that scrapers leave them alone.
   */
  private static @Nullable Object read(PoolRequest request, String attribute) {
    ManagedPool pool = request.pool;
    switch (attribute) {
      case "RunningTasks":
        return pool.monitor().runningTasks(request.reading());
      case "QueuedTasks":
        return pool.reader().ask(() -> TaskListing.queued(pool.view()));
      case "Failures":
        return TaskListing.failed(request.reading());
      case "Profile":
        return pool.monitor().askForProfile(request.reading()).data();
      case "Changes":
        return pool.changes().stream().map(Change::toString).toArray(String[]::new);
      case "Series":
        return pool.series();
      case "ClockMillis":
        return System.currentTimeMillis();
      case "ChangeTimesMillis":
        return pool.changes().stream().mapToLong(Change::timeMillis).toArray();
      default:
        return request.read(attribute);
    }
  }

  @Override
  @Nullable Object run(String operation, @Nullable Object[] arguments) throws ReflectionException {
    switch (operation + "/" + arguments.length) {
      case "resize/2":
        Overrides core = with(Overrides.NONE, Setting.CORE_POOL_SIZE, arguments[0]);
        return summaries(pool().change(with(core, Setting.MAXIMUM_POOL_SIZE, arguments[1])));
      case "apply/1":
        return summaries(pool().change(SettingText.parsePairs(String.valueOf(arguments[0]))));
      case "reset/0":
        return summaries(pool().reset());
      case "prestartCoreThreads/0":
        return pool().prestartCoreThreads();
      case "purge/0":
        pool().purge();
        return null;
      case "profile/1":
        return profile(String.valueOf(arguments[0]).trim());
      case "runningTasks/0":
        return read(new PoolRequest(pool()), "RunningTasks");
      case "queuedTasks/0":
        return read(new PoolRequest(pool()), "QueuedTasks");
      case "changes/0":
        return read(new PoolRequest(pool()), "Changes");
      default:
        throw noSuchOperation(operation, arguments.length);
    }
  }

  private String[] profile(String seconds) {
    int count = seconds.matches("\\d{1,2}") ? Integer.parseInt(seconds) : 0;
    if (count < 1 || count > LONGEST_PROFILE_SECONDS) {
      throw new IllegalArgumentException(
          "seconds cannot be "
              + HostText.quote(seconds)
              + ". Use 1 to "
              + LONGEST_PROFILE_SECONDS
              + ".");
    }
    try {
      return pool().monitor().profile(new PoolRequest(pool()).reading(), count).lines();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The profile was interrupted.", e);
    }
  }

  @Override
  public void setAttribute(Attribute attribute)
      throws AttributeNotFoundException, InvalidAttributeValueException {
    try {
      pool().change(with(Overrides.NONE, attribute));
    } catch (IllegalArgumentException refusal) {
      throw new InvalidAttributeValueException(refusal.getMessage());
    } catch (RuntimeException | Error e) {
      throw portable(e);
    }
  }

  /** Sets all or none. JMX gives this call no way to say why: it only returns what was set. */
  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    try {
      Overrides request = Overrides.NONE;
      for (Attribute attribute : attributes.asList()) {
        request = with(request, attribute);
      }
      pool().change(request);
    } catch (AttributeNotFoundException | RuntimeException refusal) {
      return new AttributeList();
    }
    return getAttributes(
        attributes.asList().stream().map(Attribute::getName).toArray(String[]::new));
  }

  @Override
  public void settingChanged(Change change) {
    Notifier listeners = notifier;
    if (listeners != null) {
      Setting setting = change.setting();
      listeners.attributeChanged(
          setting.attribute(),
          setting.type().attributeType(),
          setting.type().toAttribute(change.oldValue()),
          setting.type().toAttribute(change.newValue()),
          change.summary() + " (" + change.source() + ")");
    }
  }

  @Override
  public void runStateChanged(RunState before, RunState after) {
    Notifier listeners = notifier;
    if (listeners != null) {
      String message = "RunState: " + before + " -> " + after;
      listeners.attributeChanged(
          PoolAttribute.RunState.name(), String.class, before.name(), after.name(), message);
    }
  }

  @Override
  public void began(Finding finding) {
    announce(PoolBeanInfo.FINDING_BEGAN, finding);
  }

  @Override
  public void ended(Finding finding) {
    announce(PoolBeanInfo.FINDING_ENDED, finding);
  }

  @Override
  public void removed() {
    server.unregister(name);
  }

  @Override
  public MBeanNotificationInfo[] getNotificationInfo() {
    return getMBeanInfo().getNotifications();
  }

  @Override
  public void addNotificationListener(
      NotificationListener listener, NotificationFilter filter, Object handback) {
    notifier().addNotificationListener(listener, filter, handback);
  }

  @Override
  public void removeNotificationListener(NotificationListener listener)
      throws ListenerNotFoundException {
    notifier().removeNotificationListener(listener);
  }

  @Override
  public void removeNotificationListener(
      NotificationListener listener, NotificationFilter filter, Object handback)
      throws ListenerNotFoundException {
    notifier().removeNotificationListener(listener, filter, handback);
  }

  private void announce(String type, Finding finding) {
    Notifier listeners = notifier;
    if (listeners != null) {
      listeners.finding(type, finding);
    }
  }

  private synchronized Notifier notifier() {
    Notifier existing = notifier;
    if (existing == null) {
      existing = new Notifier(name, registry.options().log());
      notifier = existing;
    }
    return existing;
  }

  private ManagedPool pool() {
    ManagedPool pool = entry.pool();
    if (pool == null) {
      throw dropped();
    }
    return pool;
  }

  private static IllegalStateException dropped() {
    return new IllegalStateException("The application has dropped this pool.");
  }

  private static Overrides with(Overrides request, Attribute attribute)
      throws AttributeNotFoundException {
    Setting setting = Setting.ofAttribute(attribute.getName());
    if (setting == null) {
      throw new AttributeNotFoundException(attribute.getName() + " is no writable attribute.");
    }
    return with(request, setting, attribute.getValue());
  }

  private static Overrides with(Overrides request, Setting setting, @Nullable Object value) {
    return request.with(setting, setting.parseAttribute(value));
  }

  private String[] summaries(List<Change> changes) {
    List<String> lines = new ArrayList<>();
    changes.forEach(change -> lines.add(change.summary()));
    String remark = pool().view().remarkOnMaximum();
    if (remark != null
        && changes.stream().anyMatch(change -> change.setting() == Setting.MAXIMUM_POOL_SIZE)) {
      lines.add(remark);
    }
    return lines.toArray(new String[0]);
  }
}
