package dev.pooltune.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.TunableThreadPoolExecutor;
import java.lang.management.ManagementFactory;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails for a new setting until a real pool's MBean takes it, shows it and gives it up. */
class EverySettingTest {
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

  @ParameterizedTest
  @EnumSource(Setting.class)
  void isSetReadAndResetThroughTheMBean(Setting setting) throws JMException {
    String text =
        switch (setting.type()) {
          case COUNT, LIMIT -> "7";
          case TIME -> "1500ms";
          case FLAG -> "true";
          case POLICY -> "CallerRuns";
          case RANGE -> "2..9";
        };
    TunableThreadPoolExecutor pool =
        TunableThreadPoolExecutor.builder().name(setting.key()).corePoolSize(2).build();
    try {
      ObjectName name = new ObjectName("pooltune:type=ThreadPool,name=" + setting.key());
      Object own = server.getAttribute(name, setting.attribute());

      server.setAttribute(name, new Attribute(setting.attribute(), text));
      Object shown = server.getAttribute(name, setting.attribute());
      assertThat(setting.type().formatAttribute(shown)).isEqualTo(text);

      server.invoke(name, "reset", null, null);
      assertThat(server.getAttribute(name, setting.attribute())).isEqualTo(own).isNotEqualTo(shown);
    } finally {
      pool.shutdown();
    }
  }
}
