package dev.pooltune.it.clients;

import static dev.pooltune.it.clients.Cli.PATIENT;
import static dev.pooltune.it.clients.Cli.failure;
import static dev.pooltune.it.clients.Cli.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.ForkedJvm.Result;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins, and targets that are gone, silent or without the agent. */
class ConnectingIT {
  @TempDir private Path folder;

  @Test
  void aReadOnlyUserCanLookAndCannotChange() throws IOException {
    try (ForkedJvm shop = Cli.startShop(Protected.jmx(Launch.on(Jdk.current()).agent(), folder))) {
      String address = "127.0.0.1:" + shop.jmxPort();

      assertThat(failure(run("list", address, PATIENT))).contains("asks for a login", "--user");
      assertThat(failure(run("list", address, "-u", "admin"))).contains("POOLTUNE_PASSWORD");
      assertThat(failure(run(withPassword("wrong"), "list", address, "-uadmin", PATIENT)))
          .contains("refused the login");

      assertThat(asViewer("show", address, "mail").cleanOutput()).contains("Shop$SendMail.run");
      assertThat(asViewer("why", address, "mail").cleanOutput()).contains("Time by wait");
      assertThat(failure(asViewer("set", address, "mail", "corePoolSize=3")))
          .contains("may look but not change");
      Launch admin = withPassword(Protected.ADMIN_PASSWORD);
      assertThat(run(admin, "set", address, "mail", "corePoolSize=3", "-uadmin", PATIENT).out())
          .contains("corePoolSize: 2 -> 3");
      assertThat(asViewer("export", address).cleanOutput()).contains("mail.corePoolSize=3");
    }
  }

  @Test
  void aClosedPortFailsAndASilentOneTimesOut() throws IOException {
    String address;
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + silent.getLocalPort();
      assertThat(failure(run("list", address, "--timeout=1"))).contains("no answer within 1 s");
    }
    assertThat(failure(run("list", address, PATIENT))).contains(address, "Connection refused");
  }

  @Test
  void aJvmWithOnlyTheLibraryHasItsPoolsListedAndTuned() throws IOException {
    Launch launch =
        Launch.on(Jdk.current()).classPath(Artifacts.dependencies("pooltune-core", "HdrHistogram"));
    try (ForkedJvm host = launch.start(LibraryUser.class)) {
      host.awaitLine("ready");

      assertThat(run("set", host.pid(), "reports", "maxPoolSize=9", PATIENT).cleanOutput())
          .contains("maximumPoolSize: 4 -> 9");
      assertThat(run("list", host.pid(), PATIENT).listOutput())
          .containsPattern("reports +OK +0 +0 +2 +9 ");
    }
  }

  @Test
  @Tag("slow")
  void jmxOverTlsWorksWithATrustStore() throws IOException {
    Path keys = folder.resolve("keys.p12");
    String generate = "-genkeypair -keyalg EC -dname CN=localhost -ext san=ip:127.0.0.1";
    ProcessBuilder keytool = new ProcessBuilder(Jdk.current().tool("keytool"));
    keytool.command().addAll(List.of(generate.split(" ")));
    keytool.command().addAll(List.of("-storepass", "changeit", "-keystore", keys.toString()));
    assertThat(new ForkedJvm(keytool, 0).finish().status()).isZero();
    Launch server =
        Launch.on(Jdk.current())
            .agent()
            .remoteJmx()
            .flags(
                "-Dcom.sun.management.jmxremote.ssl=true",
                "-Dcom.sun.management.jmxremote.registry.ssl=true",
                "-Djavax.net.ssl.keyStore=" + keys,
                "-Djavax.net.ssl.keyStorePassword=changeit");
    try (ForkedJvm shop = Cli.startShop(server)) {
      String address = "127.0.0.1:" + shop.jmxPort();
      Launch trusting =
          Cli.on(Jdk.current())
              .flags(
                  "-Djavax.net.ssl.trustStore=" + keys,
                  "-Djavax.net.ssl.trustStorePassword=changeit");

      assertThat(failure(run("list", address, PATIENT))).contains("--tls-registry");
      assertThat(failure(run("list", address, "--tls-registry", PATIENT))).contains("trustStore");
      assertThat(run(trusting, "list", address, "--tls-registry", PATIENT).listOutput())
          .contains("mail");
    }
  }

  private static Result asViewer(String... words) throws IOException {
    Object[] all = Stream.concat(Stream.of(words), Stream.of("--user=viewer", PATIENT)).toArray();
    return run(withPassword(Protected.VIEWER_PASSWORD), all);
  }

  private static Launch withPassword(String password) {
    return Cli.on(Jdk.current()).environment("POOLTUNE_PASSWORD", password);
  }
}
