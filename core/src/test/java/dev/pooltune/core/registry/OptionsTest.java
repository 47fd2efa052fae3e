package dev.pooltune.core.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.pooltune.core.support.Log;
import dev.pooltune.core.support.StandardError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @Test
  void hasSafeDefaults() {
    assertThat(Options.defaults())
        .hasToString(
            "mode=swap,readOnly=false,maxPools=10000,maxThreads=10000,log=info,adoptQueues=true,"
                + "historyMegabytes=8");
  }

  @Test
  void attachingObservesUnlessToldToSwap() {
    assertThat(Options.parse("", true).swaps()).isFalse();
    assertThat(Options.parse("adoptQueues=true", true).adoptsQueues()).isFalse();
    assertThat(Options.parse("mode=swap", true).adoptsQueues()).isTrue();
  }

  @Test
  void readsEveryOptionInAnyCase() {
    String text =
        "MODE=Swap, exclude=a*,Exclude=b ,readonly=TRUE,maxpools=5,MaxThreads=7,log=OFF,"
            + "adoptqueues=false,historymegabytes=2,config=/etc/My Pools=1.properties,";

    assertThat(Options.parse(text, false))
        .hasToString(
            "mode=swap,exclude=a*,exclude=b,readOnly=true,maxPools=5,maxThreads=7,log=off,"
                + "adoptQueues=false,historyMegabytes=2,config=/etc/My Pools=1.properties");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mod=swap | 'mod' | mode, exclude, readOnly",
        "mode=fast | mode | swap, observe",
        "readOnly | readOnly | true, false",
        "maxPools=0 | maxPools | from 1",
        "maxThreads=99999999999 | maxThreads | whole number",
        "log=loud | log | off, warn, info, debug",
        "config= | config | path",
        "exclude | exclude | glob",
        "log=off,log=warn | log | twice"
      })
  void aBadOptionIsNamedWithItsChoices(String text, String named, String choices) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.parse(text, false))
        .withMessageContainingAll(named, choices);
  }

  @Test
  void theLogKeepsToItsLevelAndToOneLine() {
    try (StandardError err = new StandardError()) {
      Log log = Options.parse("log=info", false).log();
      log.warn("a\nb\u001b[2J");
      log.info("c");
      log.debug("d");
      Options.parse("log=off", false).log().warn("e");

      assertThat(err.lines()).containsExactly("pooltune: a\\u000ab\\u001b[2J", "pooltune: c");
    }
  }
}
