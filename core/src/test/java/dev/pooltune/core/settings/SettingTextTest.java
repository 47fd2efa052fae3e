package dev.pooltune.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingTextTest {
  @ParameterizedTest
  @CsvSource({
    "core-pool-size = 16, CORE_POOL_SIZE, 16",
    "MAX_POOL_SIZE=1_000, MAXIMUM_POOL_SIZE, 1000",
    "blockQueueSize=Unbounded, QUEUE_CAPACITY, unbounded",
    "policy=callerrunspolicy, REJECTION_POLICY, CallerRuns",
    "allowCoreThreadTimeout=TRUE, ALLOW_CORE_THREAD_TIME_OUT, true",
    "keepAliveTime=0, KEEP_ALIVE_TIME, 0s",
    "keepAliveTime=1.5 S, KEEP_ALIVE_TIME, 1500ms",
    "keepAliveTime=2 minutes, KEEP_ALIVE_TIME, 120s",
    "keepAliveTime=PT1H, KEEP_ALIVE_TIME, 3600s",
    "keepAliveTime=7µs, KEEP_ALIVE_TIME, 7us",
    "keepAliveTime=999999999d, KEEP_ALIVE_TIME, 9223372036854775807ns"
  })
  void readsWhatPeopleWrite(String pair, Setting setting, String written) {
    Object value = SettingText.parsePairs(pair).get(setting);

    assertThat(setting.format(value)).isEqualTo(written);
    assertThat(setting.parse(written)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "keepAliveTime=30 | Write 30s or 30ms",
        "keepAliveTime=3 weeks | with its unit",
        "keepAliveTime=1e999999999s | with its unit",
        "keepAliveTime=PT-5S | 0 or more",
        "corePoolSize=2.5 | whole number",
        "corePoolSize= | whole number",
        "corePoolSize=4294967297 | whole number",
        "allowCoreThreadTimeOut=1 | true or false",
        "threads=4 | The settings are corePoolSize, maximumPoolSize",
        "corePoolSize | key=value",
        ", | No setting",
        "maxPoolSize=4,maximumPoolSize=5 | twice"
      })
  void saysWhatIsWrongWithTheRest(String pairs, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SettingText.parsePairs(pairs))
        .withMessageContaining(message);
  }
}
