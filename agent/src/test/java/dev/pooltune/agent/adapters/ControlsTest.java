package dev.pooltune.agent.adapters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pooltune.agent.jdk.ForeignPool;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the tuning asks under its lock must run none of the host's code. */
class ControlsTest {
  @ParameterizedTest
  // The others are read-only, and answer with constants.
  @EnumSource(names = {"TOMCAT", "JETTY", "JBOSS", "FORK_JOIN"})
  void theAnswersNeedNoExecutor(Adapter adapter) throws Exception {
    Object executor = executorFor(adapter);
    WeakReference<Object> gone = new WeakReference<>(executor);
    ForeignPool view =
        Class.forName(adapter.viewClass())
            .asSubclass(ForeignPool.class)
            .getDeclaredConstructor(Object.class, Thread.class)
            .newInstance(executor, Thread.currentThread());
    view.tick();
    List<Object> answers = answersOf(view);

    executor = null;
    await()
        .until(
            () -> {
              System.gc();
              return gone.get() == null;
            });

    assertThatThrownBy(view::settings).hasMessageContaining("garbage collected");
    assertThat(answersOf(view)).isEqualTo(answers);
  }

  private static List<Object> answersOf(ForeignPool view) {
    Settings wanted = new Settings(1, 8, 0, false, Settings.UNBOUNDED, RejectionPolicy.ABORT);
    List<Object> answers = new ArrayList<>();
    answers.addAll(Arrays.asList(view.queueKind(), view.queueType(), view.queueCanGrow()));
    answers.addAll(Arrays.asList(view.whyRefused(wanted), view.submitter()));
    for (Setting setting : Setting.values()) {
      answers.add(view.whyFixed(setting));
    }
    return answers;
  }

  private static Object executorFor(Adapter adapter) {
    return switch (adapter) {
      case TOMCAT -> new ThreadPoolExecutor(0, 4, 1, TimeUnit.MINUTES, new TaskQueue());
      case JETTY -> new QueuedThreadPool();
      case JBOSS -> new EnhancedQueueExecutor.Builder().setRegisterMBean(false).build();
      default -> new ForkJoinPool();
    };
  }
}
