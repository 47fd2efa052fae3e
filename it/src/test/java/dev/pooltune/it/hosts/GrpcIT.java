package dev.pooltune.it.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.Jdk;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class GrpcIT {
  @Test
  void serverAndClientWorkAsWithoutTheAgent() throws Exception {
    Host host =
        launch ->
            launch
                .classPath(List.of(Artifacts.TEST_CLASSES))
                .classPath(Artifacts.dependencies("grpc-", "guava-3", "failureaccess", "perfmark"))
                .start(GrpcProgram.class);

    String output =
        host.assertUnchanged(
            Jdk.current(),
            jmx -> {
              assertThat(jmx.poolNames()).contains("grpc-default-executor");
              // Its Netty is a shaded copy.
              assertThat(jmx.poolNames()).anyMatch(name -> name.contains("-worker-ELG"));
              assertThat(jmx.pool("grpc-default-executor").number("CompletedTaskCount"))
                  .isPositive();
            });

    assertThat(output.lines())
        .hasSize(GrpcProgram.CALLS + 2)
        .contains("12 squared is 144, engine: jdk")
        .endsWith("client stopped: true", "server stopped: true");
  }
}
