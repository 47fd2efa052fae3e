package dev.pooltune.core.settings.file;

import dev.pooltune.core.support.HostText;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one look at the settings file found: its bytes, or why there are none. */
final class FileVersion {
  private static final int LARGEST_BYTES = 1024 * 1024;

  private final byte[] bytes;
  final long modifiedMillis;
  private final @Nullable String error;

  private FileVersion(byte[] bytes, long modifiedMillis, @Nullable String error) {
    this.bytes = bytes;
    this.modifiedMillis = modifiedMillis;
    this.error = error;
  }

  /** Opens the path anew, so that a symbolic link that has been moved is followed. */
  static FileVersion read(File file) {
    try {
      // Opening a named pipe would block, so only a regular file is opened.
      if (!file.isFile()) {
        return failed(file.exists() ? "It is not a regular file." : "There is no such file.");
      }
      try (FileInputStream in = new FileInputStream(file)) {
        // Of the file that was opened: the path may lead to another one by now.
        int length = in.available();
        if (length > LARGEST_BYTES) {
          return failed("It is larger than the limit of 1 MB.");
        }
        byte[] bytes = new byte[length];
        new DataInputStream(in).readFully(bytes);
        return new FileVersion(bytes, file.lastModified(), null);
      }
    } catch (IOException | SecurityException e) {
      return failed("It cannot be read: " + HostText.describe(e) + ".");
    }
  }

  /**
   * The file's lines.
   *
   * @throws IllegalArgumentException with the cause, if it could not be read or has an error
   */
  FileLines parse() {
    if (error != null) {
      throw new IllegalArgumentException(error);
    }
    return SettingsParser.parse(bytes);
  }

  boolean hasSameContent(@Nullable FileVersion other) {
    return other != null && Arrays.equals(bytes, other.bytes) && Objects.equals(error, other.error);
  }

  /**
   * Whether the file has stood still between the two looks. To be written again with the same
   * content is no change, unless that is none: a writer in a loop may keep its file empty for most
   * of the time.
   */
  boolean isUnchangedSince(@Nullable FileVersion earlier) {
    return earlier != null
        && hasSameContent(earlier)
        && (bytes.length > 0 || modifiedMillis == earlier.modifiedMillis);
  }

  private static FileVersion failed(String error) {
    return new FileVersion(new byte[0], 0, error);
  }
}
