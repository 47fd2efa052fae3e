package dev.pooltune.it.contract;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import dev.pooltune.it.harness.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** Groups the dynamic tests that one forked JVM yields under the name of its JDK. */
public interface PerJdk {
  Stream<? extends DynamicNode> testsOn(Jdk jdk) throws IOException;

  static Stream<DynamicNode> onEach(List<Jdk> jdks, PerJdk tests) {
    return jdks.stream()
        .map(
            jdk -> {
              try {
                return dynamicContainer(jdk.toString(), tests.testsOn(jdk));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }
}
