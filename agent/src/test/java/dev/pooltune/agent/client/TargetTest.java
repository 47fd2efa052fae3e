package dev.pooltune.agent.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
  @ParameterizedTest
  @ValueSource(strings = {"localhost:9010", "127.0.0.1:1", "[::1]:65535"})
  void hostAndPortStandForTheStandardUrl(String address) throws ClientException {
    assertThat(Target.parse(address).resolve(1))
        .hasToString("service:jmx:rmi:///jndi/rmi://" + address + "/jmxrmi");
  }

  @Test
  void digitsAreAProcessId() {
    assertThat(Target.parse("0042")).hasToString("process 42");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "-1",
        "4294967297",
        "localhost",
        ":9010",
        "localhost:0",
        "localhost:65536",
        "http://localhost:9010",
        "service:jmx:nonsense"
      })
  void anythingElseIsRefusedByName(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Target.parse(text))
        .withMessageContaining("'" + text + "'");
  }

  @Test
  void aLoginInTheTargetIsRefusedWithoutRepeatingIt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Target.parse("admin:hunter2@localhost:9010"))
        .withMessageContaining("--user")
        .withMessageNotContaining("hunter2");
  }
}
