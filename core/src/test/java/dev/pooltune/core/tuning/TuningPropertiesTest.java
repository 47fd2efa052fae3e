package dev.pooltune.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.settings.file.SettingsExport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Seeded random histories of calls, changes and files. */
class TuningPropertiesTest {
  private static final int SEEDS = 400;
  private static final List<Supplier<FakePool>> SHAPES =
      List.of(
          () -> FakePool.fixed(1),
          () -> FakePool.fixed(4),
          FakePool::cached,
          FakePool::springDefault,
          () -> FakePool.scheduled(2, 0),
          () -> FakePool.bounded(QueueKind.FIXED, 100));
  private static final List<String> NAMES =
      List.of(
          "mail",
          "m*",
          "#?",
          "Orders.start",
          "a b",
          "host:80",
          "k=v",
          "#1",
          "!x",
          "back\\",
          "né\n\u001b线");

  @Test
  void overridesNeverBreakTheApplicationAndLeaveNoTrace() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      Tuned tuned = new Tuned(pick(random, SHAPES).get());
      Settings own = tuned.pool.settings;
      for (int step = 0; step < 40; step++) {
        Setting setting = pick(random, List.of(Setting.values()));
        Object value = valueOf(setting, random);
        switch (random.nextInt(5)) {
          case 0 -> {
            if (setting != Setting.QUEUE_CAPACITY
                && setting != Setting.AUTO_SIZE
                && jdkAccepts(own.with(setting, value))) {
              assertThat(tuned.applicationSets(setting, value)).as("seed %d", seed).isTrue();
              own = own.with(setting, value);
            }
          }
          case 1 -> tuned.file(randomLines(random).toArray(String[]::new));
          case 2 -> tuned.reset();
          case 3 -> tuned.autoSizes(1 + random.nextInt(100));
          default -> {
            Settings before = tuned.pool.settings;
            boolean taken = tryJmx(tuned, setting, value);
            assertThat(taken ? tuned.inForce().get(setting) : tuned.pool.settings)
                .as("seed %d", seed)
                .isEqualTo(taken ? value : before);
          }
        }
        assertThat(jdkAccepts(tuned.pool.settings)).as("seed %d", seed).isTrue();
      }
      assertThat(Tuned.describe(tuned.reset().file("").inForce()))
          .as("seed %d", seed)
          .isEqualTo(Tuned.describe(own));
    }
  }

  @Test
  void theOrderOfLinesNeverMatters() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      Supplier<FakePool> shape = pick(random, SHAPES);
      List<String> lines = randomLines(random);
      Tuned first = new Tuned(shape.get()).file(lines.toArray(String[]::new));
      Collections.shuffle(lines, random);
      Tuned second = new Tuned(shape.get()).file(lines.toArray(String[]::new));

      assertThat(second.pool.settings).as("seed %d", seed).isEqualTo(first.pool.settings);
      assertThat(second.tuning.fileProblems()).isEqualTo(first.tuning.fileProblems());
    }
  }

  @Test
  void loadingAnExportReproducesEveryPool() {
    record Member(PoolName name, Supplier<FakePool> shape, Tuned tuned) {}
    for (int seed = 0; seed < SEEDS / 10; seed++) {
      Random random = new Random(seed);
      SettingsExport export = new SettingsExport();
      List<Member> members = new ArrayList<>();
      for (String family : NAMES) {
        for (int number = 1 + random.nextInt(3); number > 0; number--) {
          Supplier<FakePool> shape = pick(random, SHAPES);
          Tuned tuned = new Tuned(shape.get()).file(randomLines(random).toArray(String[]::new));
          for (int changes = random.nextInt(5); changes > 0; changes--) {
            Setting setting = pick(random, List.of(Setting.values()));
            tryJmx(tuned, setting, valueOf(setting, random));
          }
          members.add(new Member(new PoolName(family, number), shape, tuned));
          export.add(new PoolName(family, number), tuned.tuning.overrides());
        }
      }
      String text = export.text();
      for (Member member : members) {
        Tuned restarted = new Tuned(member.shape.get()).file(member.name, text);

        assertThat(exported(restarted))
            .as("seed %d, pool %s", seed, member.name)
            .isEqualTo(exported(member.tuned));
      }
    }
  }

  /** A file cannot hold sizes beneath an autoSize, nor an autoSize that they have paused. */
  private static String exported(Tuned tuned) {
    SizeRange range = tuned.tuning.autoRange();
    Settings values = tuned.pool.settings.with(Setting.AUTO_SIZE, range);
    return Tuned.describe(
        range.isOn()
            ? values.with(Setting.CORE_POOL_SIZE, 0).with(Setting.MAXIMUM_POOL_SIZE, 0)
            : values);
  }

  private static boolean tryJmx(Tuned tuned, Setting setting, Object value) {
    try {
      tuned.jmx(setting.key() + "=" + setting.format(value));
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  /** Asks the JDK's own pool whether these settings can be had together. */
  private static boolean jdkAccepts(Settings settings) {
    try {
      new ThreadPoolExecutor(
              settings.corePoolSize(),
              settings.maximumPoolSize(),
              settings.keepAliveNanos(),
              TimeUnit.NANOSECONDS,
              new LinkedBlockingQueue<>())
          .allowCoreThreadTimeOut(settings.allowCoreThreadTimeOut());
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  private static List<String> randomLines(Random random) {
    List<String> lines = new ArrayList<>();
    for (String pattern : List.of("mail", "ma*", "*il", "*")) {
      for (Setting setting : Setting.values()) {
        if (random.nextInt(6) == 0) {
          String value = setting.format(valueOf(setting, random));
          lines.add(pattern + "." + setting.key() + "=" + value);
        }
      }
    }
    return lines;
  }

  private static Object valueOf(Setting setting, Random random) {
    return switch (setting) {
      case CORE_POOL_SIZE -> pick(random, List.of(0, 1, 2, 5, 9));
      case MAXIMUM_POOL_SIZE -> pick(random, List.of(1, 3, 5, 20, Integer.MAX_VALUE));
      case KEEP_ALIVE_TIME -> pick(random, List.of(0L, 1_500L, 30_000_000_000L, Long.MAX_VALUE));
      case ALLOW_CORE_THREAD_TIME_OUT -> random.nextBoolean();
      case QUEUE_CAPACITY -> pick(random, List.of(1, 100, 500, Settings.UNBOUNDED));
      case REJECTION_POLICY ->
          RejectionPolicy.parse(pick(random, List.of("Abort", "CallerRuns", "DiscardOldest")));
      case AUTO_SIZE -> setting.parse(pick(random, List.of("off", "1..3", "4..64")));
    };
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
