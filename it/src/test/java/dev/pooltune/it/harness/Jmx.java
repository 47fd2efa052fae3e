package dev.pooltune.it.harness;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** A remote JMX client on loopback that uses only JDK types, as JConsole does. */
public final class Jmx implements AutoCloseable {
  private final JMXConnector connector;

  @SuppressWarnings("BanJNDI") // The address is a JVM that the test started.
  public Jmx(int port) throws IOException {
    String url = "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi";
    connector = JMXConnectorFactory.connect(new JMXServiceURL(url));
  }

  public MBeanServerConnection server() throws IOException {
    return connector.getMBeanServerConnection();
  }

  /** The {@code name} keys of all pool MBeans, sorted. */
  public List<String> poolNames() throws IOException, JMException {
    return server().queryNames(new ObjectName("pooltune:type=ThreadPool,*"), null).stream()
        .map(name -> name.getKeyProperty("name"))
        .sorted()
        .toList();
  }

  public Bean pool(String name) throws IOException, MalformedObjectNameException {
    return new Bean(server(), new ObjectName("pooltune:type=ThreadPool,name=" + name));
  }

  public Bean agent() throws IOException, MalformedObjectNameException {
    return new Bean(server(), new ObjectName("pooltune:type=Agent"));
  }

  @Override
  public void close() throws IOException {
    connector.close();
  }

  /** One MBean. */
  public record Bean(MBeanServerConnection server, ObjectName name) {
    public Object get(String attribute) throws IOException, JMException {
      return server.getAttribute(name, attribute);
    }

    public double number(String attribute) throws IOException, JMException {
      return ((Number) get(attribute)).doubleValue();
    }

    public String text(String attribute) throws IOException, JMException {
      return (String) get(attribute);
    }

    public void set(String attribute, Object value) throws IOException, JMException {
      server.setAttribute(name, new Attribute(attribute, value));
    }

    /** Calls an operation with the signature that the MBean declares for it. */
    public Object invoke(String operation, Object... arguments) throws IOException, JMException {
      String[] signature =
          Stream.of(server.getMBeanInfo(name).getOperations())
              .filter(declared -> declared.getName().equals(operation))
              .flatMap(declared -> Stream.of(declared.getSignature()))
              .map(MBeanParameterInfo::getType)
              .toArray(String[]::new);
      return server.invoke(name, operation, arguments, signature);
    }
  }
}
