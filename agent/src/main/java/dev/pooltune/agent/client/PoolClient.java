package dev.pooltune.agent.client;

import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.pooltune.core.support.HostText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javax.management.Attribute;
import javax.management.AttributeNotFoundException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Reads and tunes the pools of one JVM. Every method blocks, for no longer than the deadline. */
public final class PoolClient {
  private static final String AGENT = "pooltune:type=Agent";
  private static final String POOLS = "pooltune:type=ThreadPool,name=*";
  private static final int SUGGESTED_NAMES = 3;
  private static final int SERIES_AT_ONCE = 16;

  private final MBeanServerConnection server;
  private final Deadline deadline;

  public PoolClient(MBeanServerConnection server, Deadline deadline) {
    this.server = server;
    this.deadline = deadline;
  }

  /**
   * All pools, troubled ones first, and a culprit before the pools that wait on it. The agent's
   * take two round trips however many they are; one that only the library registered takes one
   * more.
   */
  public List<PoolSnapshot> pools() throws ClientException {
    return call(this::readPools);
  }

  private List<PoolSnapshot> readPools() throws IOException, JMException, ClientException {
    List<PoolSnapshot> pools = new ArrayList<>();
    Set<ObjectName> unread = server.queryNames(new ObjectName(POOLS), null);
    try {
      for (Object row : (List<?>) server.getAttribute(new ObjectName(AGENT), "Pools")) {
        PoolSnapshot pool = new PoolSnapshot((Map<?, ?>) row);
        pools.add(pool);
        unread.remove(new ObjectName(pool.objectName()));
      }
    } catch (InstanceNotFoundException e) {
      if (unread.isEmpty()) {
        throw noAgent();
      }
    }
    readOneByOne(unread, pools);
    pools.sort(PoolSnapshot.TROUBLED_FIRST);
    return Culprits.first(pools, pools);
  }

  private void readOneByOne(Set<ObjectName> names, List<PoolSnapshot> pools)
      throws IOException, JMException {
    List<String> attributes = new ArrayList<>();
    for (ObjectName name : names) {
      try {
        if (attributes.isEmpty()) {
          for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
            attributes.add(attribute.getName());
          }
        }
        pools.add(new PoolSnapshot(read(name, attributes)));
      } catch (InstanceNotFoundException ignored) {
        // The pool has ended since the query.
      }
    }
  }

  /** The MBean name of the pool with this name, or with threads of this name. */
  public String find(String name) throws ClientException {
    return call(
        () -> {
          Map<String, String> known = new TreeMap<>();
          for (ObjectName pool : server.queryNames(new ObjectName(POOLS), null)) {
            known.put(HostText.oneLine(poolName(pool)), pool.toString());
          }
          String found = known.get(HostText.oneLine(name));
          if (found != null) {
            return found;
          } else if (known.isEmpty() && !server.isRegistered(new ObjectName(AGENT))) {
            throw noAgent();
          }
          List<PoolSnapshot> byThreads = new ArrayList<>(readPools());
          byThreads.removeIf(pool -> !pool.hasThreadsNamed(name));
          if (byThreads.size() == 1) {
            return byThreads.get(0).objectName();
          } else if (!byThreads.isEmpty()) {
            throw new ClientException(
                byThreads.size()
                    + " pools have threads named '"
                    + name
                    + "'. Name one: "
                    + byThreads.stream()
                        .limit(SUGGESTED_NAMES)
                        .map(PoolSnapshot::name)
                        .collect(joining(", ")));
          }
          throw new NoSuchPoolException(
              "No pool is named '"
                  + name
                  + (known.isEmpty()
                      ? "'. This JVM has no pools yet."
                      : "'. Nearest: " + nearest(name, known.keySet())));
        });
  }

  /** The names that contain the wanted one, then those that the fewest edits lead to. */
  private static String nearest(String wanted, Collection<String> names) {
    String lowerWanted = wanted.toLowerCase(Locale.ROOT);
    Map<String, Integer> edits = new TreeMap<>();
    for (String name : names) {
      String lower = name.toLowerCase(Locale.ROOT);
      int distance = LevenshteinDistance.getDefaultInstance().apply(lowerWanted, lower);
      edits.put(name, lower.contains(lowerWanted) ? Integer.MIN_VALUE + distance : distance);
    }
    return edits.entrySet().stream()
        .sorted(comparingInt(Map.Entry::getValue))
        .limit(SUGGESTED_NAMES)
        .map(Map.Entry::getKey)
        .collect(joining(", "));
  }

  /** One pool's attributes and changes. */
  public PoolDetails details(String objectName) throws ClientException {
    return call(
        () -> {
          ObjectName name = new ObjectName(objectName);
          List<String> attributes = new ArrayList<>();
          Set<String> writable = new HashSet<>();
          for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
            attributes.add(attribute.getName());
            if (attribute.isWritable()) {
              writable.add(attribute.getName());
            }
          }
          attributes.addAll(PoolDetails.CHANGE_ATTRIBUTES);
          return new PoolDetails(read(name, attributes), writable, System.currentTimeMillis());
        });
  }

  /** A list's entries, or one that says why this pool cannot give them. */
  public List<String> list(String objectName, Listing listing) throws ClientException {
    return call(
        () -> {
          try {
            ObjectName name = new ObjectName(objectName);
            return Arrays.asList((String[]) server.getAttribute(name, listing.attribute()));
          } catch (AttributeNotFoundException e) {
            return singletonList("This JVM runs an older pooltune, which does not list them.");
          } catch (MBeanException | RuntimeMBeanException e) {
            return singletonList("Cannot be read: " + ClientException.reason(e));
          }
        });
  }

  /** The samples so far. Asking has the pool sampled for the next five seconds. */
  public Profile profile(String objectName) throws ClientException {
    return call(
        () -> {
          try {
            ObjectName name = new ObjectName(objectName);
            return new Profile((Map<?, ?>) server.getAttribute(name, "Profile"));
          } catch (AttributeNotFoundException e) {
            return new Profile(emptyMap());
          }
        });
  }

  /** The threads that are in no pool; none if the JVM has no agent that can tell. */
  public List<ThreadGroupSnapshot> otherThreads() throws ClientException {
    return call(
        () -> {
          List<ThreadGroupSnapshot> groups = new ArrayList<>();
          try {
            for (Object row :
                (List<?>) server.getAttribute(new ObjectName(AGENT), "OtherThreads")) {
              groups.add(new ThreadGroupSnapshot((Map<?, ?>) row));
            }
          } catch (AttributeNotFoundException | InstanceNotFoundException e) {
            // It has only the library, or an older agent.
          }
          return groups;
        });
  }

  /** As {@link #profile(String)}, for threads that are in no pool. */
  public Profile profile(ThreadGroupSnapshot group) throws ClientException {
    String attribute = "OtherThreadsProfile:" + group.name;
    return call(
        () -> new Profile((Map<?, ?>) server.getAttribute(new ObjectName(AGENT), attribute)));
  }

  /** Applies {@code key=value} pairs, all or none, and returns a line for each value that moved. */
  public List<String> apply(String objectName, List<String> pairs) throws ClientException {
    return change(objectName, "apply", String.join("\n", pairs));
  }

  /** Drops the changes made over JMX, and returns a line for each value that moved. */
  public List<String> reset(String objectName) throws ClientException {
    return change(objectName, "reset");
  }

  private List<String> change(String objectName, String operation, String... arguments)
      throws ClientException {
    String[] signature = new String[arguments.length];
    Arrays.fill(signature, String.class.getName());
    return deadline.call(
        () -> {
          ObjectName name = new ObjectName(objectName);
          return Arrays.asList((String[]) server.invoke(name, operation, arguments, signature));
        },
        PoolClient::explainChange);
  }

  /** The live changes, as the text of a settings file. */
  public String exportSettings() throws ClientException {
    return call(
        () -> {
          try {
            return (String) server.getAttribute(new ObjectName(AGENT), "ExportedSettings");
          } catch (InstanceNotFoundException e) {
            throw noAgent();
          }
        });
  }

  /** The incidents and the changes of settings, of pools that are gone too. */
  public Fields history() throws ClientException {
    return new Fields(readPast("History"));
  }

  /** Every series that the history names, a few at a time, so that the host needs little memory. */
  public List<Object> allSeries(Fields history) throws ClientException {
    int[] ids = (int[]) requireNonNull(history.values().get("seriesIds"));
    List<Object> series = new ArrayList<>();
    for (int from = 0; from < ids.length; from += SERIES_AT_ONCE) {
      IntStream some = Arrays.stream(ids).skip(from).limit(SERIES_AT_ONCE);
      series.addAll(
          (List<?>) readPast(some.mapToObj(id -> " " + id).collect(joining("", "Series", ""))));
    }
    return series;
  }

  /** One pool's last day; empty if it has done no work, or its pooltune is an older one. */
  public Fields series(String objectName) throws ClientException {
    return new Fields(
        call(
            () ->
                read(new ObjectName(objectName), singletonList("Series"))
                    .getOrDefault("Series", "")));
  }

  private Object readPast(String attribute) throws ClientException {
    return call(
        () -> {
          try {
            return server.getAttribute(new ObjectName(AGENT), attribute);
          } catch (InstanceNotFoundException e) {
            throw noAgent();
          } catch (AttributeNotFoundException e) {
            throw new ClientException(
                "This JVM runs an older pooltune, which keeps no history.", e);
          }
        });
  }

  /** Like {@code 4242@app.example.com}. */
  public String jvmName() throws ClientException {
    return call(this::runtimeName);
  }

  private String runtimeName() throws IOException, JMException {
    return (String) server.getAttribute(new ObjectName("java.lang:type=Runtime"), "Name");
  }

  private Map<String, Object> read(ObjectName name, List<String> attributes)
      throws IOException, JMException {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put(PoolSnapshot.NAME, poolName(name));
    values.put(PoolSnapshot.OBJECT_NAME, name.toString());
    for (Attribute read : server.getAttributes(name, attributes.toArray(new String[0])).asList()) {
      values.put(read.getName(), read.getValue());
    }
    return values;
  }

  private static String poolName(ObjectName pool) {
    String name = pool.getKeyProperty("name");
    return name.startsWith("\"") ? ObjectName.unquote(name) : name;
  }

  private NoAgentException noAgent() throws IOException, JMException {
    String runtime = runtimeName();
    return new NoAgentException(runtime.matches("\\d+@.*") ? runtime.split("@", 2)[0] : "PID");
  }

  private <T> T call(Callable<T> request) throws ClientException {
    return deadline.call(request, PoolClient::explain);
  }

  private static ClientException explain(Throwable failure) {
    String reason = ClientException.reason(failure);
    if (failure instanceof InstanceNotFoundException) {
      return new ClientException("The pool has ended.", failure);
    } else if (isUnanswered(failure)) {
      return new ClientException("Lost contact with the JVM: " + reason + ".", failure);
    }
    return new ClientException(reason, failure);
  }

  private static ClientException explainChange(Throwable failure) {
    if (failure instanceof SecurityException
        && ClientException.reason(failure).startsWith("Access denied")) {
      return new ClientException(
          "This JMX user may look but not change. Log in as one with readwrite access.", failure);
    }
    ClientException explained = explain(failure);
    return isUnanswered(failure)
        ? new ClientException(
            explained.getMessage() + " The change may still have been made.", failure)
        : explained;
  }

  private static boolean isUnanswered(Throwable failure) {
    return failure instanceof IOException || failure instanceof TimeoutException;
  }
}
