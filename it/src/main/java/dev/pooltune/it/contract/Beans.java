package dev.pooltune.it.contract;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The pools' MBeans, seen from inside the JVM that has them. */
public final class Beans {
  private Beans() {}

  public static MBeanServer server() {
    return ManagementFactory.getPlatformMBeanServer();
  }

  public static Set<ObjectName> pools() throws JMException {
    return server().queryNames(new ObjectName("pooltune:type=ThreadPool,*"), null);
  }

  /** The {@code Engine} attribute of each pool's MBean. */
  public static List<Object> engines() throws JMException {
    List<Object> engines = new ArrayList<>();
    for (ObjectName pool : pools()) {
      engines.add(get(pool, "Engine"));
    }
    return engines;
  }

  /** The MBeans that appear while the action runs. */
  public static Set<ObjectName> addedBy(Action action) throws Exception {
    Set<ObjectName> before = pools();
    action.run();
    Set<ObjectName> added = new HashSet<>(pools());
    added.removeAll(before);
    return added;
  }

  public static Object get(ObjectName pool, String attribute) throws JMException {
    return server().getAttribute(pool, attribute);
  }

  /** Reads every attribute of every pool, as a scraper does. */
  static void scrape() throws JMException {
    for (ObjectName pool : pools()) {
      try {
        for (MBeanAttributeInfo attribute : server().getMBeanInfo(pool).getAttributes()) {
          get(pool, attribute.getName());
        }
      } catch (InstanceNotFoundException collected) {
        // An earlier scenario's pool has just gone.
      }
    }
  }

  /** Sets an attribute, and says whether the MBean accepted the value. */
  public static boolean trySet(ObjectName pool, String attribute, Object value) {
    try {
      server().setAttribute(pool, new Attribute(attribute, value));
      return true;
    } catch (JMException | JMRuntimeException refused) {
      return false;
    }
  }

  /** A pool with its one MBean. */
  public static final class Managed<P> {
    public final P pool;
    public final ObjectName name;

    public Managed(Callable<P> constructor) throws Exception {
      AtomicReference<P> made = new AtomicReference<>();
      Set<ObjectName> added = addedBy(() -> made.set(constructor.call()));
      Check.that(added.size() == 1, "a new pool has one MBean, not " + added);
      pool = made.get();
      name = added.iterator().next();
    }
  }
}
