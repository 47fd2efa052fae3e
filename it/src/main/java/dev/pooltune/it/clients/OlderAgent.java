package dev.pooltune.it.clients;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import javax.management.AttributeNotFoundException;
import javax.management.JMException;
import javax.management.MBeanException;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.StandardMBean;

/** Publishes a pool as an agent without a profiler does, in a JVM that never gives its stacks. */
public final class OlderAgent {
  private OlderAgent() {}

  public interface PoolBean {
    boolean getHealthy();

    String getDiagnosis();

    String[] getQueuedTasks();
  }

  private static final class Pool extends StandardMBean implements PoolBean {
    Pool() {
      super(PoolBean.class, false);
    }

    @Override
    public boolean getHealthy() {
      return false;
    }

    @Override
    public String getDiagnosis() {
      return "SATURATED: all 4 workers are busy.";
    }

    @Override
    public String[] getQueuedTasks() {
      return new String[] {"7 SendMail"};
    }

    @Override
    public Object getAttribute(String attribute)
        throws AttributeNotFoundException, MBeanException, ReflectionException {
      while (attribute.equals("RunningTasks")) {
        LockSupport.park();
      }
      return super.getAttribute(attribute);
    }
  }

  public static void main(String[] arguments) throws JMException, IOException {
    ManagementFactory.getPlatformMBeanServer()
        .registerMBean(new Pool(), new ObjectName("pooltune:type=ThreadPool,name=mail"));
    System.out.println("ready");
    System.in.read();
    System.exit(0);
  }
}
