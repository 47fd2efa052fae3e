package dev.pooltune.core.settings.file;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.support.Glob;
import dev.pooltune.core.support.HostText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writes the overrides of live pools as a settings file that reproduces them. */
public final class SettingsExport {
  /** The names of pools that were found through threads which the JDK had numbered. */
  private static final Pattern JDK_COUNTED = Pattern.compile("(pool|ForkJoinPool)-\\d+(-\\D.*)?");

  private final Map<String, Map<PoolName, Overrides>> families = new TreeMap<>();
  private final Set<String> numberedNames = new HashSet<>();

  /** Add pools without overrides too: a line for their sibling must not reach them. */
  public void add(PoolName name, Overrides overrides) {
    numberedNames.add(PoolName.fold(name.numbered()));
    families
        .computeIfAbsent(PoolName.fold(name.family()), family -> new LinkedHashMap<>())
        .put(name, overrides);
  }

  public String text() {
    StringBuilder text = new StringBuilder();
    for (Map<PoolName, Overrides> siblings : families.values()) {
      PoolName first = siblings.keySet().iterator().next();
      // A line for a family called mail-1 would also reach the first pool called mail.
      boolean ambiguous = numberedNames.contains(PoolName.fold(first.family()));
      if (!ambiguous && first.number() == 1 && new HashSet<>(siblings.values()).size() == 1) {
        boolean counted = JDK_COUNTED.matcher(first.family()).matches();
        write(text, first.family(), Objects.requireNonNull(siblings.get(first)), counted);
      } else {
        siblings.forEach((name, overrides) -> write(text, name.numbered(), overrides, true));
      }
    }
    return text.length() == 0
        ? "# No pool's settings differ from the application's.\n"
        : text.toString();
  }

  private static void write(
      StringBuilder text, String name, Overrides overrides, boolean dependsOnOrder) {
    if (dependsOnOrder && !overrides.isEmpty()) {
      text.append("# ").append(HostText.oneLine(name));
      text.append(" depends on creation order, and may be another pool in the next run.\n");
    }
    for (Setting setting : overrides.settings()) {
      Object value = Objects.requireNonNull(overrides.get(setting));
      String key = escape(name) + '.' + setting.key();
      text.append(Glob.hasWildcard(name) ? '"' + key + '"' : key).append('=');
      text.append(setting.format(value)).append('\n');
    }
  }

  private static String escape(String name) {
    StringBuilder escaped = new StringBuilder();
    for (int index = 0; index < name.length(); index++) {
      char character = name.charAt(index);
      escaped.append("\\ =:#!".indexOf(character) >= 0 ? "\\" : "").append(character);
    }
    // Its escapes are those of a properties file.
    return HostText.oneLine(escaped.toString());
  }
}
