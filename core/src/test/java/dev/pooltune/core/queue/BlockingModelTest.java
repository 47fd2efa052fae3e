package dev.pooltune.core.queue;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.util.ArrayList;
import java.util.List;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Lincheck: no explored interleaving leaves a thread asleep. In a scenario, bars separate threads,
 * and each thread can finish if no wake-up is lost. The capacity starts at one.
 */
@Tag("slow")
class BlockingModelTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "take | take | put put",
        "take take | put | put",
        "raise put put | take | take",
        "pollEagerlyOrTake | take | put put",
        "put put | remove",
        "put | put | put | raise",
        "raise put put lower | put | take take"
      })
  void noThreadStaysAsleep(String scenario) throws Exception {
    check(Operations.class, scenario);
  }

  /** Shows that the checker sees a lost wake-up, and does not hide it behind a spurious one. */
  @Test
  void aProducerThatWakesNobodyIsCaught() {
    assertThatThrownBy(() -> check(ForgetfulProducer.class, "take | put"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("hung");
  }

  private static void check(Class<?> operations, String scenario) throws NoSuchMethodException {
    List<List<Actor>> threads = new ArrayList<>();
    for (String thread : scenario.split(" \\| ", -1)) {
      List<Actor> actors = new ArrayList<>();
      for (String name : thread.split(" ", -1)) {
        actors.add(new Actor(operations.getMethod(name), List.of()));
      }
      threads.add(actors);
    }
    new ModelCheckingOptions()
        .iterations(0)
        .invocationsPerIteration(500)
        .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(), null))
        // Only in a muted method does the checker let a parked thread sleep until it is woken.
        .addGuarantee(
            forClasses(WaitingConsumers.class.getName(), WaitingProducers.class.getName())
                .methods("sleep")
                .mute$lincheck())
        // Its clock stands still, so it would take a timed spin for an endless one.
        .addGuarantee(forClasses(Pause.class.getName()).allMethods().ignore())
        .verifier(EpsilonVerifier.class)
        .minimizeFailedScenario(false)
        .check(operations);
  }

  public static final class Operations {
    private final TaskQueue<Integer> queue = new TaskQueue<>(1);

    public void put() throws InterruptedException {
      queue.put(1);
    }

    public int take() throws InterruptedException {
      return queue.take();
    }

    /** As a worker does between two tasks. */
    public int pollEagerlyOrTake() throws InterruptedException {
      Integer element = queue.pollEagerly();
      return element != null ? element : queue.take();
    }

    /** Makes room by another way than a take, or leaves that to one if it comes too early. */
    public void remove() throws InterruptedException {
      if (!queue.remove(1)) {
        take();
      }
    }

    public void raise() {
      queue.setCapacity(3);
    }

    public void lower() {
      queue.setCapacity(1);
    }

    @Validate
    public void endsWithinItsCapacity() {
      if (queue.size() > queue.capacity()) {
        throw new IllegalStateException(queue + " is too long");
      }
    }
  }

  public static final class ForgetfulProducer {
    private final Fifo<Integer> fifo = new Fifo<>(1);
    private final WaitingConsumers<Integer> consumers = new WaitingConsumers<>(fifo);

    public boolean put() {
      return fifo.offer(1);
    }

    public Integer take() throws InterruptedException {
      return consumers.awaitElement(WaitingRoom.FOREVER);
    }
  }
}
