package dev.pooltune.it.hosts.shop;

import java.lang.management.ManagementFactory;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.ObjectName;
import org.springframework.jmx.export.annotation.ManagedOperation;
import org.springframework.jmx.export.annotation.ManagedResource;
import org.springframework.stereotype.Component;

/** Tunes a pool from a JMX thread that holds something for its children to inherit. */
@Component
@ManagedResource("shop:type=OperatorConsole")
public class OperatorConsole {
  static final ThreadLocal<String> SIGNED_IN = new InheritableThreadLocal<>();

  @ManagedOperation
  public void setCorePoolSizeAsAdministrator(ObjectName pool, int size) throws JMException {
    SIGNED_IN.set("administrator");
    try {
      ManagementFactory.getPlatformMBeanServer()
          .setAttribute(pool, new Attribute("CorePoolSize", size));
    } finally {
      SIGNED_IN.remove();
    }
  }
}
