package dev.pooltune.core.settings.file;

import dev.pooltune.core.support.Glob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the globs that match a name without trying them all, which a pool's constructor has no time
 * for. A name that matches a glob contains each piece of its literal text. So each glob is filed
 * under one such piece, and only those under the pieces of the name are tried.
 */
final class GlobIndex {
  /** A longer piece would rule out more globs, but a name would have more pieces to look up. */
  private static final int LONGEST_PIECE = 5;

  private final Map<String, List<String>> byPiece = new HashMap<>();

  /** Files a glob under its least used piece; one without literal text, under the empty piece. */
  void add(String glob) {
    String text = caseless(glob);
    String rarest = "";
    for (int start = 0; start < text.length(); start++) {
      int end = start;
      while (end < Math.min(text.length(), start + LONGEST_PIECE)
          && !Glob.isWildcard(text.charAt(end))) {
        end++;
      }
      String piece = text.substring(start, end);
      rarest = isRarer(piece, rarest) ? piece : rarest;
    }
    byPiece.putIfAbsent(rarest, new ArrayList<>());
    under(rarest).add(glob);
  }

  /** The globs that may match the name, or a part of it. All that do are among them. */
  Set<String> candidatesFor(String name) {
    if (byPiece.isEmpty()) {
      return Collections.emptySet();
    }
    Set<String> candidates = new TreeSet<>(under(""));
    String text = caseless(name);
    for (int start = 0; start < text.length(); start++) {
      for (int end = Math.min(text.length(), start + LONGEST_PIECE); end > start; end--) {
        candidates.addAll(under(text.substring(start, end)));
      }
    }
    return candidates;
  }

  /** Of two pieces that are used alike, the longer is in fewer names. */
  private boolean isRarer(String piece, String other) {
    if (piece.isEmpty() || other.isEmpty()) {
      return other.isEmpty();
    }
    int moreUsed = under(piece).size() - under(other).size();
    return moreUsed < 0 || (moreUsed == 0 && piece.length() > other.length());
  }

  private List<String> under(String piece) {
    return byPiece.getOrDefault(piece, Collections.emptyList());
  }

  /** Makes equal the characters that {@link Glob} takes for equal. */
  private static String caseless(String text) {
    char[] characters = text.toCharArray();
    for (int index = 0; index < characters.length; index++) {
      characters[index] = Character.toLowerCase(Character.toUpperCase(characters[index]));
    }
    return new String(characters);
  }
}
