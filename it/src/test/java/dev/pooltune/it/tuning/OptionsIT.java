package dev.pooltune.it.tuning;

import static dev.pooltune.it.tuning.Session.assertRefused;
import static dev.pooltune.it.tuning.Session.awaitValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx.Bean;
import java.util.List;
import org.junit.jupiter.api.Test;

class OptionsIT {
  @Test
  void anObservedPoolKeepsItsGaugesAndSetters() throws Exception {
    try (Session session = remote("MODE=observe", "maxThreads=6")) {
      Bean pool = session.newPool("mail", "linked");
      assertThat(session.ask("submit mail 9")).isEqualTo("6");
      assertThat(pool.get("Engine")).isEqualTo("jdk");
      assertThat(pool.get("RejectedTaskCount")).isEqualTo(3L);

      pool.set("CorePoolSize", 5);
      awaitValue(pool, "QueueLength", 1);
      assertThat(session.ask("setCore mail 1")).isEqualTo("5..5");
      assertRefused(pool, "CorePoolSize", 7, "6 threads");

      assertThat(session.finish())
          .containsExactly(
              "pooltune: mail: corePoolSize: 2 -> 5 (jmx)",
              "pooltune: mail: maximumPoolSize: 2 -> 5 (jmx)");
    }
  }

  @Test
  void excludesLimitsAndRefusesAsTold() throws Exception {
    String excludes = "exclude=secret*,exclude=ScriptedPool.withQueue";
    try (Session session = remote(excludes, "readOnly=true", "maxPools=20", "log=debug")) {
      session.ask("new secrets fixed");
      session.ask("new bySite array");
      for (String sibling : List.of("a", "b", "c")) {
        session.ask("new leak/" + sibling + " fixed");
      }
      Bean pool = session.newPool("mail", "fixed");
      Bean agent = session.jmx().agent();

      assertThat(session.jmx().poolNames()).containsExactly("leak", "leak-2", "mail");
      assertThat(session.ask("submit leak/c 3")).isEqualTo("3");
      assertThat(agent.get("PoolCount")).isEqualTo(3);
      assertThat(agent.get("UnlistedPoolCount")).isEqualTo(1);
      assertThat(agent.number("SkippedPoolCount")).isGreaterThanOrEqualTo(2);
      assertThat(agent.text("Options")).contains(excludes, "maxPools=20");

      assertRefused(pool, "CorePoolSize", 3, "readOnly");
      for (String operation : List.of("reset", "purge", "prestartCoreThreads")) {
        assertThatThrownBy(() -> pool.invoke(operation)).hasMessageContaining("readOnly");
      }
      assertThatThrownBy(() -> pool.invoke("resize", 3, 3)).hasMessageContaining("readOnly");
      assertThat(session.ask("setCore mail 1")).isEqualTo("1..2");

      assertThat(session.finish())
          .anyMatch(line -> line.contains("secrets") && line.contains("exclude"))
          .anyMatch(line -> line.contains("mail"));
    }
  }

  @Test
  void aThrowingListenerReachesNobodyAndTheLogCanBeOff() throws Exception {
    try (Session session = remote("log=off", "adoptQueues=false")) {
      Bean pool = session.newPool("mail", "linked");
      session.ask("listenAndThrow mail");

      pool.set("CorePoolSize", 3);
      assertRefused(pool, "QueueCapacity", 5, "at most 4");
      assertThat(session.newPool("later", "fixed").get("CorePoolSize")).isEqualTo(2);
      assertThat(session.ask("terminate mail")).isEqualTo("true");
      assertThat(session.ask("terminate later")).isEqualTo("true");

      assertThat(session.jmx().poolNames()).isEmpty();
      assertThat(session.finish()).isEmpty();
    }
  }

  @Test
  void aBadOptionGetsOneLineAndTheApplicationRunsWithoutTheAgent() throws Exception {
    try (Session session = Session.withoutJmx(Jdk.current(), "mode=fast")) {
      assertThat(session.ask("new mail fixed")).isEqualTo("2..2");
      assertThat(session.ask("registered mail")).isEqualTo("false");

      assertThat(session.finish()).singleElement().asString().contains("mode", "swap, observe");
    }
  }

  private static Session remote(String... options) {
    return Session.remote(Jdk.current(), options);
  }
}
