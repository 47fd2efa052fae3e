package dev.pooltune.core.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SamplerTest {
  @Test
  void aLookIsAnsweredAlsoWhenItsRoundFails() {
    Threads onFullHeap =
        new Threads() {
          @Override
          public Map<Long, Stack> stacks(Set<Long> threadIds) {
            throw new OutOfMemoryError("Java heap space");
          }
        };
    Sampler sampler = new Sampler(onFullHeap, () -> {});
    List<Sighting> answers = new ArrayList<>();
    sampler.look(Thread.currentThread(), answers::add);

    assertThatThrownBy(() -> sampler.round(0)).isInstanceOf(OutOfMemoryError.class);

    assertThat(answers).singleElement().isNull();
  }
}
