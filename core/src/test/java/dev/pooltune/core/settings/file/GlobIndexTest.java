package dev.pooltune.core.settings.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.support.Glob;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GlobIndexTest {
  private final GlobIndex index = new GlobIndex();

  @Test
  void missesNoGlobThatMatches() {
    Random random = new Random(1);
    List<String> globs = Stream.generate(() -> text(random, "abıσ**?")).limit(500).toList();
    globs.forEach(index::add);
    for (int round = 0; round < 300; round++) {
      String name = text(random, "aAbIİςΣ");
      List<String> matching = globs.stream().filter(glob -> Glob.matches(glob, name)).toList();
      assertThat(index.candidatesFor(name)).as(name).containsAll(matching);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"%d*", "*%d", "*%d*", "orders-%d*", "orders*-%d", "*ers?%d*"})
  void leavesFewOfManySimilarGlobsToTry(String shape) {
    for (int number = 0; number < 38_000; number++) {
      index.add(shape.formatted(number));
    }
    assertThat(index.candidatesFor("orders-31415"))
        .contains(shape.formatted(31415))
        .hasSizeLessThan(100);
  }

  private static String text(Random random, String alphabet) {
    StringBuilder text = new StringBuilder();
    for (int length = 1 + random.nextInt(9); length > 0; length--) {
      text.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return text.toString();
  }
}
