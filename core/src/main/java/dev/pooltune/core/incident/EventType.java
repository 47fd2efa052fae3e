package dev.pooltune.core.incident;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type of Flight Recorder event. It goes by reflection, as Java 8's API has no {@code jdk.jfr}.
 */
final class EventType {
  private final List<Object> annotations = new ArrayList<>();
  private final List<Object> fields = new ArrayList<>();
  private final Class<?> factoryClass = jfr("EventFactory");
  private final Class<?> eventClass = jfr("Event");
  private @Nullable Object factory;

  EventType(String name, String label, String description) throws ReflectiveOperationException {
    annotations.add(annotation("Name", name));
    annotations.add(annotation("Label", label));
    annotations.add(annotation("Description", description));
    annotations.add(annotation("Category", new String[] {"pooltune"}));
    annotations.add(annotation("StackTrace", false));
  }

  EventType field(Class<?> type, String name, String label) throws ReflectiveOperationException {
    return add(type, name, annotation("Label", label));
  }

  EventType timespan(String name, String label) throws ReflectiveOperationException {
    return add(long.class, name, annotation("Label", label), annotation("Timespan", "NANOSECONDS"));
  }

  /**
   * A type with a hook is periodic: the hook runs every five seconds, unless a recording differs.
   */
  EventType register(@Nullable Runnable hook) throws ReflectiveOperationException {
    if (hook != null) {
      annotations.add(annotation("Period", "5 s"));
    }
    factory =
        factoryClass.getMethod("create", List.class, List.class).invoke(null, annotations, fields);
    if (hook != null) {
      jfr("FlightRecorder")
          .getMethod("addPeriodicEvent", Class.class, Runnable.class)
          .invoke(null, newEvent().getClass(), hook);
    }
    return this;
  }

  boolean isEnabled() {
    try {
      return (Boolean) eventClass.getMethod("isEnabled").invoke(newEvent());
    } catch (ReflectiveOperationException broken) {
      return false;
    }
  }

  /** Takes a value for each field, in their order. */
  void commit(Object... values) {
    try {
      Object event = newEvent();
      for (int field = 0; field < values.length; field++) {
        eventClass.getMethod("set", int.class, Object.class).invoke(event, field, values[field]);
      }
      eventClass.getMethod("commit").invoke(event);
    } catch (ReflectiveOperationException ignored) {
      // The recording goes without this event, and the log and the incidents must still get it.
    }
  }

  private Object newEvent() throws ReflectiveOperationException {
    return factoryClass.getMethod("newEvent").invoke(factory);
  }

  private EventType add(Class<?> type, String name, Object... marks)
      throws ReflectiveOperationException {
    fields.add(
        jfr("ValueDescriptor")
            .getConstructor(Class.class, String.class, List.class)
            .newInstance(type, name, Arrays.asList(marks)));
    return this;
  }

  private static Object annotation(String type, Object value) throws ReflectiveOperationException {
    return jfr("AnnotationElement")
        .getConstructor(Class.class, Object.class)
        .newInstance(jfr(type), value);
  }

  private static Class<?> jfr(String name) throws ClassNotFoundException {
    return Class.forName("jdk.jfr." + name, true, null);
  }
}
