package dev.pooltune.core.jmx;

import dev.pooltune.core.incident.Dates;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.OtherThreads;
import dev.pooltune.core.registry.PoolRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** The MBean {@code pooltune:type=Agent}: options, counts and the settings file's state. */
final class AgentBean extends Bean {
  private static final MBeanAttributeInfo[] ATTRIBUTES = {
    readOnly("Version", String.class, "The agent's version."),
    readOnly("Options", String.class, "The options in force, defaults included."),
    readOnly("ReadOnly", boolean.class, "Whether changes over JMX are refused."),
    readOnly("PoolCount", int.class, "The live pools that have an MBean."),
    readOnly("UnhealthyPoolCount", int.class, "Those of them whose diagnosis is not OK."),
    readOnly(
        "UnlistedPoolCount", int.class, "The live pools that maxPools leaves without an MBean."),
    readOnly("TotalPoolCount", long.class, "The pools managed since the start, ended ones too."),
    readOnly("SkippedPoolCount", long.class, "The pools left alone: excluded, or the JDK's own."),
    readOnly("SkippedLibraries", String[].class, "Why some libraries' pools are left alone."),
    readOnly("SettingsFile", String.class, "The settings file's path; empty without one."),
    readOnly("SettingsFileStatus", String.class, "OK, none, or why the file is not applied."),
    readOnly("SettingsFileSkippedLines", String[].class, "The lines that some pool cannot take."),
    readOnly("SettingsFileUnmatchedNames", String[].class, "The names that match no live pool.")
  };

  private static final MBeanOperationInfo[] OPERATIONS = {
    PoolBeanInfo.operation(
        "exportSettings",
        "The overrides in force, as a settings file that reproduces them.",
        String.class,
        MBeanOperationInfo.INFO)
  };

  /** With a group's name after it, an attribute, so that a read-only user may ask for it too. */
  private static final String THREAD_PROFILE = "OtherThreadsProfile:";

  private final PoolRegistry registry;
  private @Nullable OtherThreads otherThreads;
  private final MBeanInfo info =
      new MBeanInfo(
          AgentBean.class.getName(), "The pooltune agent.", ATTRIBUTES, null, OPERATIONS, null);

  AgentBean(PoolRegistry registry) {
    this.registry = registry;
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    return info;
  }

  @Override
  Function<String, @Nullable Object> request(String... attributes) {
    registry.keepTicking();
    return this::read;
  }

  /** Those that are not listed are for our clients, so that scrapers leave them alone. */
  private @Nullable Object read(String attribute) {
    switch (attribute) {
      case "Version":
        return version();
      case "Options":
        return registry.options().toString();
      case "ReadOnly":
        return registry.options().readOnly();
      case "PoolCount":
        return registry.listedCount();
      case "UnhealthyPoolCount":
        return (int)
            registry.listedPools().stream().filter(pool -> !pool.monitor().healthy()).count();
      case "UnlistedPoolCount":
        return registry.unlistedCount();
      case "TotalPoolCount":
        return registry.addedCount();
      case "SkippedPoolCount":
        return registry.skippedCount();
      case "SkippedLibraries":
        return lines(registry.skippedLibraries());
      case "SettingsFile":
        return registry.settingsFile().path();
      case "SettingsFileStatus":
        return registry.settingsFile().status();
      case "SettingsFileSkippedLines":
        return lines(registry.skippedFileLines());
      case "SettingsFileUnmatchedNames":
        return lines(registry.unmatchedFileNames());
      case "ExportedSettings":
        return registry.exportSettings();
      case "Pools":
        return pools();
      case "OtherThreads":
        return otherThreads().rows();
      case "History":
        return registry.recorder().history(Dates.now());
      default:
        if (attribute.matches("Series [\\d ]{1,1000}")) {
          return series(attribute);
        }
        return attribute.startsWith(THREAD_PROFILE)
            ? otherThreads().profile(attribute.substring(THREAD_PROFILE.length()))
            : null;
    }
  }

  private synchronized OtherThreads otherThreads() {
    if (otherThreads == null) {
      otherThreads = new OtherThreads(registry);
    }
    return otherThreads;
  }

  /** The ids are in the attribute's name, since a read-only user may not invoke an operation. */
  private List<Map<String, Object>> series(String attribute) {
    Set<Integer> ids =
        Arrays.stream(attribute.split(" +"))
            .skip(1)
            .map(Integer::valueOf)
            .collect(Collectors.toSet());
    return registry.recorder().series(ids, Dates.now());
  }

  @Override
  Object run(String operation, @Nullable Object[] arguments) throws ReflectionException {
    if (!operation.equals("exportSettings") || arguments.length > 0) {
      throw noSuchOperation(operation, arguments.length);
    }
    return registry.exportSettings();
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException("The agent's MBean has no writable attribute.");
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return new AttributeList();
  }

  private List<Map<String, Object>> pools() {
    List<Map<String, Object>> rows = new ArrayList<>();
    String[] attributes = PoolBeanInfo.attributeNames();
    for (ManagedPool pool : registry.listedPools()) {
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("name", pool.name());
      row.put("objectName", BeanServer.objectNameOf(pool.name()));
      PoolRequest request = new PoolRequest(pool, attributes);
      for (String attribute : attributes) {
        try {
          row.put(attribute, request.read(attribute));
        } catch (Throwable ignored) {
          // The row goes without this value, and the other pools are still shown.
        }
      }
      rows.add(row);
    }
    return rows;
  }

  private static String version() {
    Package ours = AgentBean.class.getPackage();
    String version = ours == null ? null : ours.getImplementationVersion();
    return version == null ? "unknown" : version;
  }

  private static MBeanAttributeInfo readOnly(String name, Class<?> type, String description) {
    return attributeInfo(name, type, description, false);
  }
}
