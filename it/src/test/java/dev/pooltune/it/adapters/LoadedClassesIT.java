package dev.pooltune.it.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadedClassesIT {
  @Test
  void aHostLoadsNoClientCodeAndOnlyTheViewsOfItsOwnPools(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("classes.log");
    Launch launch = Launch.on(Jdk.current()).flags("-Xlog:class+load:file=" + log + ":none");
    String tomcat = "tomcat,http-exec," + Artifacts.jar("tomcat-9");
    try (ForkedJvm host = launch.agent().remoteJmx().start(LibraryHost.class, tomcat)) {
      host.awaitLine("ready");
      try (Jmx jmx = host.connect()) {
        Bean pool = jmx.pool("http-exec");
        for (MBeanAttributeInfo attribute :
            jmx.server().getMBeanInfo(pool.name()).getAttributes()) {
          pool.get(attribute.getName());
        }
        pool.set("MaximumPoolSize", 8);
        jmx.agent().invoke("exportSettings");
      }
      assertThat(host.finish().status()).isZero();
    }

    List<String> loaded;
    try (Stream<String> lines = Files.lines(log)) {
      loaded = lines.map(line -> line.substring(0, line.indexOf(' '))).toList();
    }
    assertThat(loaded)
        .contains("dev.pooltune.agent.adapters.TomcatPool")
        .noneMatch(name -> name.matches(".*pooltune\\.agent\\.adapters\\.(Jetty|JBoss).*"))
        .noneMatch(name -> name.matches(".*pooltune\\.agent\\.(client|cli|ui)\\..*"))
        .noneMatch(name -> name.matches(".*\\.shaded\\.(picocli|gson|xchart|commonstext)\\..*"));
  }
}
