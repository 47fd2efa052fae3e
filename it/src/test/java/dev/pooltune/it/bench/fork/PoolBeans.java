package dev.pooltune.it.bench.fork;

import java.lang.management.ManagementFactory;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The pools' MBeans in this JVM. Using this class brings the MBean server up. */
final class PoolBeans {
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  private PoolBeans() {}

  static Set<ObjectName> names() throws JMException {
    return SERVER.queryNames(new ObjectName("pooltune:type=ThreadPool,*"), null);
  }

  static void readEveryProfile() throws JMException {
    for (ObjectName name : names()) {
      try {
        SERVER.getAttribute(name, "Profile");
      } catch (InstanceNotFoundException e) {
        // The pool has terminated since the query.
      }
    }
  }

  static void readEveryAttribute() throws JMException {
    for (ObjectName name : names()) {
      try {
        MBeanAttributeInfo[] attributes = SERVER.getMBeanInfo(name).getAttributes();
        SERVER.getAttributes(
            name, Stream.of(attributes).map(MBeanAttributeInfo::getName).toArray(String[]::new));
      } catch (InstanceNotFoundException e) {
        // The pool has terminated since the query.
      }
    }
  }
}
