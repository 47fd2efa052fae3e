package dev.pooltune.core.tuning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.pool.FakePool;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.SettingText;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.file.SettingsParser;
import java.util.List;
import java.util.stream.Stream;

/** The tuning of a fake pool, driven by text and on the test's own thread. */
final class Tuned {
  final FakePool pool;
  final Tuning tuning;

  Tuned(FakePool pool) {
    this(pool, false);
  }

  Tuned(FakePool pool, boolean singleThreaded) {
    this.pool = pool;
    tuning = new Tuning(pool, new TuningRules(pool, singleThreaded, 10_000), pool.settings);
  }

  Tuned jmx(String pairs) {
    return read().finish(tuning.change(SettingText.parsePairs(pairs)));
  }

  Tuned reset() {
    return read().finish(tuning.reset());
  }

  /** Loads a file in which this pool is called {@code mail}. */
  Tuned file(String... lines) {
    return file(new PoolName("mail", 1), String.join("\n", lines));
  }

  Tuned file(PoolName name, String text) {
    return read().finish(tuning.follow(SettingsParser.parse(text).linesFor(name)));
  }

  Tuned reconcile() {
    return read().finish(tuning.reconcile());
  }

  Tuned autoSizes(int size) {
    return read().finish(tuning.autoSizes(size, "a reason"));
  }

  /** What the pool holds, and the autoSize that only its tuning does. */
  Settings inForce() {
    return pool.settings.with(Setting.AUTO_SIZE, tuning.inForce().autoSize());
  }

  Tuned queued(int length) {
    tuning.queueLengthIs(length);
    return this;
  }

  boolean applicationSets(Setting setting, Object value) {
    return tuning.applicationSets(setting, value) != null;
  }

  /** Asserts that these values are in force. */
  Tuned has(String pairs) {
    assertThat(describe(inForce()))
        .isEqualTo(describe(SettingText.parsePairs(pairs).over(inForce())));
    return this;
  }

  /** Asserts that the change is refused with these words, and leaves no trace. */
  Tuned refuses(String pairs, String... words) {
    Settings before = pool.settings;
    List<String> overrides = tuning.describeOverrides();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> jmx(pairs))
        .withMessageContainingAll(words);
    assertThat(pool.settings).isEqualTo(before);
    assertThat(tuning.describeOverrides()).isEqualTo(overrides);
    return this;
  }

  static String describe(Settings settings) {
    return Stream.of(Setting.values())
        .map(setting -> setting.key() + "=" + settings.get(setting))
        .collect(joining(","));
  }

  Tuned read() {
    tuning.found(pool.settings, System.nanoTime());
    return this;
  }

  Tuned finish(Tuning.Step step) {
    if (step != null) {
      tuning.react(step);
    }
    return this;
  }
}
