package dev.pooltune.core.jmx;

import static javax.management.MBeanOperationInfo.ACTION;
import static javax.management.MBeanOperationInfo.INFO;

import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.settings.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.AttributeChangeNotification;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.Notification;
import org.jspecify.annotations.Nullable;

/** Describes a pool's MBean. Pools with the same writable settings share one description. */
final class PoolBeanInfo {
  static final String FINDING_BEGAN = "pooltune.finding.began";
  static final String FINDING_ENDED = "pooltune.finding.ended";

  private static final Map<Set<Setting>, MBeanInfo> SHARED = new ConcurrentHashMap<>();

  private PoolBeanInfo() {}

  static MBeanInfo of(@Nullable ManagedPool pool) {
    Set<Setting> writable = EnumSet.noneOf(Setting.class);
    for (Setting setting : Setting.values()) {
      if (pool != null && isWritable(pool, setting)) {
        writable.add(setting);
      }
    }
    MBeanInfo info = SHARED.get(writable);
    if (info == null) {
      info = describe(writable);
      SHARED.put(writable, info);
    }
    return info;
  }

  static String[] attributeNames() {
    return Arrays.stream(of(null).getAttributes())
        .map(MBeanAttributeInfo::getName)
        .toArray(String[]::new);
  }

  private static boolean isWritable(ManagedPool pool, Setting setting) {
    try {
      return pool.isWritable(setting);
    } catch (RuntimeException | LinkageError e) {
      // A pool that cannot say is still worth showing.
      return false;
    }
  }

  private static MBeanInfo describe(Set<Setting> writable) {
    List<MBeanAttributeInfo> attributes = new ArrayList<>();
    for (PoolAttribute attribute : PoolAttribute.values()) {
      attributes.add(
          Bean.attributeInfo(attribute.name(), attribute.type(), attribute.description(), false));
      if (attribute == PoolAttribute.Overrides) {
        for (Setting setting : Setting.values()) {
          attributes.add(
              Bean.attributeInfo(
                  setting.attribute(),
                  setting.type().attributeType(),
                  setting.description(),
                  writable.contains(setting)));
        }
      }
    }
    return new MBeanInfo(
        PoolBean.class.getName(),
        "A thread pool: what it is doing, what is wrong with it, and its settings.",
        attributes.toArray(new MBeanAttributeInfo[0]),
        null,
        operations(),
        notifications());
  }

  private static MBeanOperationInfo[] operations() {
    String moved = " Returns a line for each value that moved.";
    return new MBeanOperationInfo[] {
      operation(
          "resize",
          "Sets both sizes in one step." + moved,
          String[].class,
          ACTION,
          new MBeanParameterInfo("corePoolSize", "int", "The new core size."),
          new MBeanParameterInfo("maximumPoolSize", "int", "The new maximum, at least the core.")),
      operation(
          "apply",
          "Sets several values, all or none." + moved,
          String[].class,
          ACTION,
          new MBeanParameterInfo(
              "settings", String.class.getName(), "Like corePoolSize=16,keepAliveTime=30s.")),
      operation("reset", "Drops the changes made over JMX." + moved, String[].class, ACTION),
      operation(
          "prestartCoreThreads",
          "Starts the missing core threads, and returns how many.",
          int.class,
          ACTION),
      operation("purge", "Removes cancelled futures from the queue.", void.class, ACTION),
      operation(
          "profile",
          "Samples the workers, and says where their time goes: by what they wait for, and by task.",
          String[].class,
          INFO,
          new MBeanParameterInfo("seconds", "int", "For how long to sample, from 1 to 60.")),
      operation(
          "runningTasks",
          "Each busy thread with its task, time so far and stack.",
          String[].class,
          INFO),
      operation("queuedTasks", "Counts the waiting tasks by kind.", String[].class, INFO),
      operation(
          "changes",
          "The last 100 changes of settings, with time, source, old and new value,"
              + " and the last 30 steps of automatic sizing with their reasons.",
          String[].class,
          INFO)
    };
  }

  static MBeanOperationInfo operation(
      String name,
      String description,
      Class<?> result,
      int impact,
      MBeanParameterInfo... parameters) {
    return new MBeanOperationInfo(name, description, parameters, result.getName(), impact);
  }

  private static MBeanNotificationInfo[] notifications() {
    return new MBeanNotificationInfo[] {
      new MBeanNotificationInfo(
          new String[] {AttributeChangeNotification.ATTRIBUTE_CHANGE},
          AttributeChangeNotification.class.getName(),
          "A setting or the run state has changed."),
      new MBeanNotificationInfo(
          new String[] {FINDING_BEGAN, FINDING_ENDED},
          Notification.class.getName(),
          "A finding of the diagnosis has begun or ended. The user data is its code.")
    };
  }
}
