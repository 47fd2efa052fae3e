package dev.pooltune.core.tuning;

import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.support.RunningJdk;

/** What the running JDK's own setters accept. The application's calls keep these rules. */
final class ApplicationRules {
  private ApplicationRules() {}

  /** Whether the JDK's setter would take the value in a pool that has these settings. */
  static boolean accepts(Settings settings, Setting setting, Object value) {
    if (setting == Setting.CORE_POOL_SIZE) {
      int core = (Integer) value;
      return core >= 0 && (RunningJdk.IS_8 || core <= settings.maximumPoolSize());
    } else if (setting == Setting.MAXIMUM_POOL_SIZE) {
      int maximum = (Integer) value;
      return maximum > 0 && maximum >= settings.corePoolSize();
    } else if (setting == Setting.KEEP_ALIVE_TIME) {
      long nanos = (Long) value;
      return nanos > 0 || (nanos == 0 && !settings.allowCoreThreadTimeOut());
    } else if (setting == Setting.ALLOW_CORE_THREAD_TIME_OUT) {
      return !(Boolean) value || settings.keepAliveNanos() > 0;
    }
    return true;
  }

  /**
   * The application's own settings after a call. If only an override made the call valid, the value
   * that stood in its way moves along, so that what a reset restores is valid too.
   */
  static Settings after(Settings own, Settings inForce, Setting setting, Object value) {
    Settings result = own.with(setting, value);
    if (accepts(own, setting, value) || !accepts(inForce, setting, value)) {
      return result;
    } else if (setting == Setting.CORE_POOL_SIZE) {
      return result.with(Setting.MAXIMUM_POOL_SIZE, value);
    } else if (setting == Setting.MAXIMUM_POOL_SIZE) {
      return result.with(Setting.CORE_POOL_SIZE, value);
    } else if (setting == Setting.KEEP_ALIVE_TIME) {
      return result.with(Setting.ALLOW_CORE_THREAD_TIME_OUT, false);
    }
    return result.with(Setting.KEEP_ALIVE_TIME, inForce.keepAliveNanos());
  }
}
