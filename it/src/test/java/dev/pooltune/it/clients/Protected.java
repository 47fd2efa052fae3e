package dev.pooltune.it.clients;

import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Remote JMX with two users: {@code admin} may change, {@code viewer} may only look. */
final class Protected {
  static final String ADMIN_PASSWORD = "admin-secret";
  static final String VIEWER_PASSWORD = "viewer-secret";

  private Protected() {}

  static Launch jmx(Launch launch, Path folder) throws IOException {
    Path passwords =
        Files.writeString(
            folder.resolve("jmx.password"),
            "admin " + ADMIN_PASSWORD + "\nviewer " + VIEWER_PASSWORD + "\n");
    Files.setPosixFilePermissions(passwords, PosixFilePermissions.fromString("rw-------"));
    Path access =
        Files.writeString(folder.resolve("jmx.access"), "admin readwrite\nviewer readonly\n");
    return launch
        .remoteJmx()
        .flags(
            "-Dcom.sun.management.jmxremote.authenticate=true",
            "-Dcom.sun.management.jmxremote.password.file=" + passwords,
            "-Dcom.sun.management.jmxremote.access.file=" + access);
  }
}
