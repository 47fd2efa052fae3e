package dev.pooltune.it.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.Notification;

/** A {@link ScriptedApplication} under the agent, and an operator's remote connection to it. */
final class Session implements AutoCloseable {
  final ForkedJvm jvm;
  private Jmx jmx;
  private int questions;

  private Session(Launch launch) {
    jvm = launch.start(ScriptedApplication.class);
  }

  static Session remote(Jdk jdk, String... options) {
    return new Session(Launch.on(jdk).agent(options).remoteJmx());
  }

  /** Nothing in this JVM creates an MBean server until it is asked to. */
  static Session withoutJmx(Jdk jdk, String... options) {
    return new Session(Launch.on(jdk).agent(options));
  }

  /** Gives the application a command, and returns its answer. */
  String ask(String command) throws IOException {
    String mark = "<" + ++questions + ">";
    jvm.send(questions + " " + command);
    return jvm.awaitLine(mark).substring(mark.length());
  }

  Jmx jmx() throws IOException {
    if (jmx == null) {
      ask("registered none");
      jmx = jvm.connect();
    }
    return jmx;
  }

  Bean newPool(String name, String kind) throws IOException, JMException {
    assertThat(ask("new " + name + " " + kind)).matches("hidden|\\d+\\.\\.\\d+");
    return jmx().pool(name);
  }

  void awaitAnswer(String command, String answer) {
    Patience.await().untilAsserted(() -> assertThat(ask(command)).isEqualTo(answer));
  }

  static void awaitValue(Bean bean, String attribute, Object value) {
    Patience.await().untilAsserted(() -> assertThat(bean.get(attribute)).isEqualTo(value));
  }

  /** Asserts that the write is refused with these words, and changes nothing. */
  static void assertRefused(Bean bean, String attribute, Object value, String... words)
      throws IOException, JMException {
    Object before = bean.get(attribute);
    assertThatThrownBy(() -> bean.set(attribute, value))
        .isInstanceOf(InvalidAttributeValueException.class)
        .hasMessageContainingAll(words);
    assertThat(bean.get(attribute)).isEqualTo(before);
  }

  static String[] lines(Bean bean, String operation, Object... arguments)
      throws IOException, JMException {
    return (String[]) bean.invoke(operation, arguments);
  }

  /** A live list of the notifications that reach this client. */
  static List<Notification> listen(Bean bean) throws IOException, JMException {
    List<Notification> heard = new CopyOnWriteArrayList<>();
    bean.server()
        .addNotificationListener(bean.name(), (news, handback) -> heard.add(news), null, null);
    return heard;
  }

  /** Lets the application end by itself, and returns the lines of its standard error. */
  List<String> finish() throws IOException {
    disconnect();
    ForkedJvm.Result result = jvm.finish();
    assertThat(result.status()).as(result.err()).isZero();
    return result.err().lines().toList();
  }

  @Override
  public void close() throws IOException {
    try (jvm) {
      disconnect();
    }
  }

  private void disconnect() throws IOException {
    if (jmx != null) {
      jmx.close();
      jmx = null;
    }
  }
}
