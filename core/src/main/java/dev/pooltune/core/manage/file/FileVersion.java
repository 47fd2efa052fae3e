package dev.pooltune.core.manage.file;

import dev.pooltune.core.manage.HostText;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one look at the settings file found: its bytes, or why there are none. It keeps the file
 * open until {@link #release}, to see what becomes of it after another has taken its place.
 */
final class FileVersion {
  private static final int LARGEST_BYTES = 1024 * 1024;

  private byte[] bytes = new byte[0];
  private long modifiedMillis;
  private @Nullable String error;
  private @Nullable Object identity;
  private @Nullable RandomAccessFile opened;

  /** Opens the path anew, so that a symbolic link that has been moved is followed. */
  FileVersion(File file) {
    try {
      // Opening a named pipe would block, so only a regular file is opened.
      if (file.isFile()) {
        read(file);
      } else {
        error = file.exists() ? "It is not a regular file." : "There is no such file.";
      }
    } catch (IOException | SecurityException e) {
      error = "It cannot be read: " + HostText.describe(e) + ".";
    } finally {
      // Files have no identity on Windows, where an open one could not be replaced either.
      if (identity == null) {
        release();
      }
    }
  }

  private void read(File file) throws IOException {
    opened = new RandomAccessFile(file, "r");
    byte[] content = contentOf(opened);
    if (content == null) {
      error = "It is larger than the limit of 1 MB.";
    } else {
      bytes = content;
      modifiedMillis = file.lastModified();
      identity = identityOf(file);
    }
  }

  /** Null if it is too large. */
  private static byte @Nullable [] contentOf(RandomAccessFile file) throws IOException {
    long length = file.length();
    if (length > LARGEST_BYTES) {
      return null;
    }
    byte[] content = new byte[(int) length];
    file.seek(0);
    file.readFully(content);
    return content;
  }

  private static @Nullable Object identityOf(File file) {
    try {
      return Files.readAttributes(file.toPath(), BasicFileAttributes.class).fileKey();
    } catch (IOException | InvalidPathException unknown) {
      return null;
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

  long modifiedMillis() {
    return modifiedMillis;
  }

  boolean hasSameContent(@Nullable FileVersion other) {
    return other != null && Arrays.equals(bytes, other.bytes) && Objects.equals(error, other.error);
  }

  /**
   * Whether no save can have been under way between the two looks: nobody has written to the file,
   * or it has given way to an equal one.
   */
  boolean hasStoodSince(@Nullable FileVersion earlier) {
    return earlier != null
        && hasSameContent(earlier)
        && (modifiedMillis == earlier.modifiedMillis || earlier.wasCompleteWhenReplacedBy(this));
  }

  /**
   * Equal content is not enough: a writer that saves over and over can be caught at the same place
   * each time. But then it went on to finish the file that we still have open.
   */
  private boolean wasCompleteWhenReplacedBy(FileVersion later) {
    try {
      return opened != null
          && later.identity != null
          && !later.identity.equals(identity)
          && Arrays.equals(bytes, contentOf(opened));
    } catch (IOException gone) {
      return false;
    }
  }

  /** Closes the file. What was read from it stays. */
  void release() {
    try {
      if (opened != null) {
        opened.close();
      }
    } catch (IOException ignored) {
      // It was only read, so nothing is lost.
    }
    opened = null;
  }
}
