package dev.pooltune.agent.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.agent.jdk.ForeignPool;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AdapterTest {
  @ParameterizedTest
  @EnumSource(Adapter.class)
  void itsViewCanBeMadeAndItsPlacesAreWellFormed(Adapter adapter) throws Exception {
    Class<?> view = Class.forName(adapter.viewClass(), false, Adapter.class.getClassLoader());

    assertThat(view.getDeclaredConstructor(Object.class, Thread.class).getDeclaringClass())
        .isAssignableTo(ForeignPool.class);
    assertThat(view.getDeclaredField("POOL").get(null)).isEqualTo(adapter.pool);
    assertThat(adapter.places).allMatch(place -> place.matches("\\w+ [\\w.$]+(#\\w+){1,2}"));
  }
}
