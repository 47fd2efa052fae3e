package dev.pooltune.core.registry;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.LeakDetector;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.SettingText;
import dev.pooltune.core.settings.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PoolRegistryTest {
  private final List<ManagedPool> held = new ArrayList<>();
  private PoolRegistry registry = registry("");

  @AfterEach
  void endPools() {
    held.forEach(ManagedPool::terminated);
  }

  @Test
  void livePoolsWithOneNameAreNumberedAndNumbersAreUsedAgain() {
    ManagedPool first = add("mail");
    assertThat(List.of(first, add("mail"), add("MAIL"), add("mail-2"), add("mail-4"), add("mail")))
        .extracting(ManagedPool::name)
        .containsExactly("mail", "mail-2", "MAIL-3", "mail-2-2", "mail-4", "mail-5");

    first.terminated();
    assertThat(add("mail").name()).isEqualTo("mail");
    first.terminated();
    assertThat(add("mail").name()).isEqualTo("mail-6");
  }

  @Test
  void oneNameTakesATenthOfTheRoomAndLaterPoolsMoveUp() {
    registry = registry("maxPools=20");
    for (int index = 0; index < 30; index++) {
      add(index < 5 ? "leak" : "other" + index);
    }

    assertThat(registry.listedPools())
        .hasSize(20)
        .filteredOn(pool -> pool.name().startsWith("leak"))
        .hasSize(2);
    assertThat(registry.unlistedCount()).isEqualTo(10);
    assertThat(registry.size()).isEqualTo(30);

    held.get(5).terminated();
    registry.startOnDemand();
    eventually(() -> registry.unlistedCount() == 9);
  }

  @Test
  void droppedPoolsGoWithoutOurThread() {
    registry.add(new Object(), FakePool.fixed(1), Origin.named("ours"));
    registry.addForeign(new Object(), FakePool.fixed(1), Origin.named("foreign"));

    eventually(
        () -> {
          System.gc();
          add("passing").terminated();
          return registry.size() == 0;
        });
    assertThat(registry.listedCount()).isZero();
  }

  @Test
  void theLastPoolThatWasBusyCanBeCollected() {
    addBusyPoolAndDropIt();

    eventually(
        () -> {
          System.gc();
          return registry.listedPools().isEmpty();
        });
  }

  private void addBusyPoolAndDropIt() {
    FakePool view = FakePool.fixed(1);
    view.length = () -> 5;
    registry.add(view, view, Origin.named("mail")).tick(null);
  }

  @Test
  void aForeignPoolIsFoundByIdentityUntilItTerminates() {
    List<String> executor = new ArrayList<>();
    FakePool view = FakePool.fixed(1);
    ManagedPool pool = registry.addForeign(executor, view, Origin.named("web"));

    assertThat(registry.addForeign(executor, FakePool.fixed(2), Origin.named("x"))).isSameAs(pool);
    assertThat(registry.findForeign(executor)).isSameAs(pool);
    assertThat(registry.findForeign(new ArrayList<>())).isNull();
    assertThat(registry.size()).isOne();

    view.state = RunState.TERMINATED;
    registry.startOnDemand();
    eventually(() -> registry.findForeign(executor) == null);
  }

  @Test
  void theFileAppliesBeforeAddReturnsAlsoBeyondTheLimit(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("p"), "mail.corePoolSize=7\ngone.corePoolSize=1");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    registry = registry("maxPools=1,config=" + file);
    registry.settingsFile().load();
    FakePool foreign = FakePool.fixed(2);
    AtomicInteger reactions = new AtomicInteger();
    foreign.onReact = before -> reactions.incrementAndGet();

    FakePool underConstruction = FakePool.fixed(2);
    underConstruction.onReact = foreign.onReact;

    assertThat(add("mail", underConstruction).view().settings().corePoolSize()).isEqualTo(7);
    assertThat(reactions).hasValue(0);
    registry.addForeign(foreign, foreign, Origin.named("mail"));
    assertThat(foreign.settings.corePoolSize()).isEqualTo(7);
    assertThat(reactions).hasValue(1);
    assertThat(registry.unmatchedFileNames()).containsExactly("gone");
  }

  @Test
  void aReactionRunsLikeTheSubmitterAndInheritsNothingFromTheOperator() throws IOException {
    InheritableThreadLocal<String> operator = new InheritableThreadLocal<>();
    operator.set("operator");
    try (URLClassLoader loader = new URLClassLoader(new URL[0])) {
      Thread submitter = new Thread(() -> {});
      submitter.setContextClassLoader(loader);
      submitter.setDaemon(false);
      FakePool view = FakePool.fixed(2);
      view.submitter = ThreadTraits.of(submitter);
      AtomicReference<List<Object>> seen = new AtomicReference<>();
      view.onReact =
          before -> {
            Thread self = Thread.currentThread();
            seen.set(Arrays.asList(self.getContextClassLoader(), self.isDaemon(), operator.get()));
          };

      add("mail", view).change(SettingText.parsePairs("corePoolSize=3"));

      assertThat(seen.get()).containsExactly(loader, false, null);
    } finally {
      operator.remove();
    }
  }

  @Test
  void theApplicationsDiscardOldestPutsOffALowCapacityUntilTheQueueHasDrained() {
    FakePool view = FakePool.fixed(2);
    view.length = () -> 50;
    ManagedPool pool = add("mail", view);
    pool.change(SettingText.parsePairs("queueCapacity=10"));

    pool.applicationSets(Setting.REJECTION_POLICY, RejectionPolicy.DISCARD_OLDEST);
    pool.tick(null);
    assertThat(view.settings.queueCapacity()).isEqualTo(50);

    view.length = () -> 10;
    pool.tick(null);
    assertThat(view.settings.queueCapacity()).isEqualTo(10);
  }

  @Test
  void aFailedReactionIsReported() {
    FakePool view = FakePool.fixed(2);
    view.onReact =
        before -> {
          throw new OutOfMemoryError("unable to create native thread");
        };

    assertThatIllegalStateException()
        .isThrownBy(() -> add("mail", view).change(SettingText.parsePairs("corePoolSize=3")))
        .withMessageContaining("unable to create native thread");
  }

  @Test
  void theApplicationsSetterLeavesTheReactionToItsCaller() {
    FakePool view = FakePool.cached();
    ManagedPool pool = add("mail", view);
    pool.change(SettingText.parsePairs("corePoolSize=3"));
    List<Settings> reactions = new ArrayList<>();
    view.onReact = reactions::add;

    assertThat(pool.applicationSets(Setting.MAXIMUM_POOL_SIZE, 9)).isTrue();
    assertThat(pool.applicationSets(Setting.MAXIMUM_POOL_SIZE, 0)).isFalse();
    assertThat(reactions).isEmpty();
  }

  @Test
  @Tag("slow")
  void aReactionThatHangsKeepsNeitherTheOperatorNorTheJvm() {
    FakePool view = FakePool.fixed(2);
    AtomicReference<Thread> reacting = new AtomicReference<>();
    view.onReact =
        before -> {
          reacting.set(Thread.currentThread());
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
        };
    ManagedPool pool = add("mail", view);

    assertThatIllegalStateException()
        .isThrownBy(() -> pool.change(SettingText.parsePairs("corePoolSize=3")))
        .withMessageContaining("no answer");
    eventually(() -> !reacting.get().isAlive());
  }

  /** Nothing but the registry's own threads is at work here: no reader or operator prods them. */
  @Test
  @Tag("slow")
  void poolsThatThrowOrBlockCostTheOthersNoTick() {
    Semaphore gate = new Semaphore(0);
    FakePool throwing = FakePool.fixed(1);
    throwing.onTick =
        () -> {
          throw new AssertionError("the host's code");
        };
    add("throwing", throwing);
    List<ManagedPool> blocked = new ArrayList<>();
    Set<Thread> leftBehind = ConcurrentHashMap.newKeySet();
    for (int index = 0; index < 12; index++) {
      FakePool view = FakePool.fixed(1);
      view.length =
          () -> {
            leftBehind.add(Thread.currentThread());
            gate.acquireUninterruptibly();
            return 0;
          };
      blocked.add(add("blocked", view));
    }
    FakePool sound = FakePool.fixed(1);
    AtomicInteger ticks = new AtomicInteger();
    sound.onTick = ticks::incrementAndGet;
    add("sound", sound);
    registry.startOnDemand();

    eventually(() -> ticks.get() >= 3);
    assertThat(gate.getQueueLength()).as("one thread in each pool").isEqualTo(12);
    for (ManagedPool pool : blocked) {
      assertThat(pool.reader().blockedNanos()).isPositive();
      assertThatIllegalStateException()
          .isThrownBy(pool.reader()::read)
          .withMessageContaining("does not answer");
    }
    assertThat(leftBehind).hasSize(12);

    gate.release(1_000_000);
    eventually(() -> leftBehind.stream().filter(Thread::isAlive).count() <= 1);
    assertThat(blocked.get(0).reader().read().queueLength).isZero();
  }

  @Test
  void aFindingThatBeginsAsThePoolTerminatesEndsAfterItHasBegun() {
    ManagedPool pool = add("mail");
    List<String> heard = new ArrayList<>();
    registry.publishWith(
        entry ->
            new PoolListener() {
              @Override
              public void began(Finding finding) {
                pool.terminated();
                heard.add("began");
              }

              @Override
              public void ended(Finding finding) {
                heard.add("ended");
              }
            });
    LeakDetector leaks = new LeakDetector();
    for (int count = 0; count < 1_000; count++) {
      leaks.created("site");
    }
    leaks.tick(System.nanoTime());

    pool.tick(leaks.finding("site"));
    pool.tick(leaks.finding("site"));

    assertThat(heard).containsExactly("began", "ended");
    assertThat(pool.monitor().healthy()).isTrue();
  }

  @Test
  void anIdlePoolIsNotReadUntilSomethingHappensToIt() {
    FakePool view = FakePool.fixed(1);
    view.onOurEngine = true;
    view.tasks = 0;
    AtomicInteger readings = new AtomicInteger();
    view.onRead = readings::incrementAndGet;
    ManagedPool pool = add("mail", view);
    pool.tick(null);
    assertThat(readings).hasValue(0);
    view.tasks = 1;
    pool.tick(null);
    assertThat(readings).hasValue(1);

    for (int burst = 0; burst < 2; burst++) {
      view.tasks = 6 + 5L * burst;
      readings.set(0);
      for (int tick = 0; tick < 1_000; tick++) {
        pool.tick(null);
      }
      assertThat(readings).as("while the history lasts").hasValueBetween(60, 999);
    }

    view.state = RunState.TERMINATED;
    pool.tick(null);
    assertThat(registry.size()).isZero();
  }

  @Test
  void anIdlePoolWhoseTickBlocksHoldsOneThread() throws InterruptedException {
    FakePool view = FakePool.fixed(1);
    view.onOurEngine = true;
    view.tasks = 0;
    Semaphore gate = new Semaphore(0);
    AtomicInteger ticks = new AtomicInteger();
    view.onTick =
        () -> {
          if (ticks.incrementAndGet() == 1) {
            gate.acquireUninterruptibly();
          }
        };
    ManagedPool pool = add("mail", view);
    Thread first = new Thread(() -> pool.tick(null));
    first.start();
    eventually(gate::hasQueuedThreads);

    pool.tick(null);
    gate.release();
    first.join();

    assertThat(ticks).hasValue(1);
  }

  @Test
  void aReadingThatALaterOneHasOvertakenIsNotDiagnosed() {
    FakePool view = FakePool.fixed(1);
    view.length = () -> 50;
    ManagedPool pool = add("mail", view);
    registry.publishWith(
        entry ->
            new PoolListener() {
              @Override
              public void runStateChanged(RunState before, RunState after) {
                view.length = () -> 5;
                pool.tick(null);
              }
            });
    view.state = RunState.SHUTDOWN;

    pool.tick(null);

    assertThat(pool.monitor().largestQueueLength(pool.reader().read())).isEqualTo(5);
  }

  /** A runner that waited for another would be left behind, one for each pool. */
  @Test
  void aNewFileHasTheSettingsReadByTheRunnerThatAppliesIt() {
    FakePool view = FakePool.fixed(1);
    view.reports = false;
    ManagedPool pool = add("mail", view);
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    view.onSettings = () -> readers.add(Thread.currentThread());

    pool.fileChanged();

    assertThat(readers).containsExactly(Thread.currentThread());
  }

  @Test
  void onDemandOurThreadIsABareDaemonThatEndsWithTheLastPool() {
    FakePool view = FakePool.fixed(1);
    AtomicReference<Thread> ours = new AtomicReference<>();
    view.onTick = () -> ours.set(Thread.currentThread());
    registry.startOnDemand();
    ManagedPool pool = add("mail", view);
    eventually(() -> ours.get() != null);

    assertThat(ours.get().isDaemon()).isTrue();
    assertThat(ours.get().getContextClassLoader()).isNull();
    pool.terminated();
    eventually(() -> !ours.get().isAlive());
  }

  private ManagedPool add(String name) {
    return add(name, FakePool.fixed(2));
  }

  private ManagedPool add(String name, FakePool view) {
    ManagedPool pool = registry.add(view, view, Origin.named(name));
    held.add(pool);
    return pool;
  }

  private static PoolRegistry registry(String options) {
    return new PoolRegistry(Options.parse("log=off," + options, false));
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(2, MINUTES).until(condition);
  }
}
