package dev.pooltune.core.jmx;

import dev.pooltune.core.support.HostText;
import java.util.List;
import java.util.function.Function;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** What our MBeans share. Above all, no exception of a class that the client may lack gets out. */
abstract class Bean implements DynamicMBean {
  /**
   * Begins one request for these attributes. The function gives the value of each, or null if there
   * is no such attribute.
   */
  abstract Function<String, @Nullable Object> request(String... attributes);

  /** Runs an operation, whose result may be null. */
  abstract @Nullable Object run(String operation, @Nullable Object[] arguments)
      throws ReflectionException;

  @Override
  public final Object getAttribute(String attribute) throws AttributeNotFoundException {
    Object value;
    try {
      value = request(attribute).apply(attribute);
    } catch (Throwable e) {
      throw portable(e);
    }
    if (value == null) {
      throw new AttributeNotFoundException("There is no attribute " + attribute + ".");
    }
    return value;
  }

  @Override
  public final AttributeList getAttributes(String[] attributes) {
    AttributeList values = new AttributeList();
    Function<String, @Nullable Object> request = request(attributes);
    for (String attribute : attributes) {
      try {
        Object value = request.apply(attribute);
        if (value != null) {
          values.add(new Attribute(attribute, value));
        }
      } catch (Throwable ignored) {
        // JMX leaves out of the list what cannot be read.
      }
    }
    return values;
  }

  @Override
  public final @Nullable Object invoke(
      String operation, @Nullable Object @Nullable [] arguments, String @Nullable [] signature)
      throws ReflectionException {
    try {
      return run(operation, arguments == null ? new Object[0] : arguments);
    } catch (RuntimeException | Error e) {
      throw portable(e);
    }
  }

  /** The same message in an exception of the JDK's, without a cause. */
  static RuntimeException portable(Throwable failure) {
    if (failure.getClass() == IllegalArgumentException.class) {
      return new IllegalArgumentException(failure.getMessage());
    }
    boolean plain = failure.getClass() == IllegalStateException.class;
    return new IllegalStateException(plain ? failure.getMessage() : HostText.describe(failure));
  }

  static ReflectionException noSuchOperation(String operation, int arguments) {
    String message = "There is no operation " + operation + " with " + arguments + " parameters.";
    return new ReflectionException(new NoSuchMethodException(message), message);
  }

  static MBeanAttributeInfo attributeInfo(
      String name, Class<?> type, String description, boolean writable) {
    return new MBeanAttributeInfo(name, type.getName(), description, true, writable, false);
  }

  static String[] lines(List<String> lines) {
    return lines.toArray(new String[0]);
  }
}
