package dev.pooltune.agent.ui;

import com.sun.tools.jconsole.JConsoleContext;
import com.sun.tools.jconsole.JConsolePlugin;
import dev.pooltune.agent.client.ClientException;
import java.util.Collections;
import java.util.Map;
import javax.management.MBeanServerConnection;
import javax.swing.JPanel;
import javax.swing.SwingWorker;
import org.jspecify.annotations.Nullable;

/**
 * What {@code jconsole -pluginpath} finds. {@code --release 8} hides JConsole's API, so the build
 * compiles this class by itself, and no other class may refer to it or to that API.
 */
public final class ThreadPoolsPlugin extends JConsolePlugin {
  /**
   * Made on demand: JConsole also creates a plugin just to see that it can, and never disposes it.
   */
  private @Nullable PoolsTab tab;

  public ThreadPoolsPlugin() {}

  @Override
  public synchronized Map<String, JPanel> getTabs() {
    if (tab == null) {
      tab = new PoolsTab(this::connection);
    }
    return Collections.singletonMap("Thread pools", tab.panel());
  }

  private MBeanServerConnection connection() throws ClientException {
    JConsoleContext context = getContext();
    if (context.getConnectionState() != JConsoleContext.ConnectionState.CONNECTED) {
      throw new ClientException("Lost contact with the JVM: JConsole is disconnected.");
    }
    return context.getMBeanServerConnection();
  }

  /** None: JConsole stops calling this while a JVM hangs, which is when the tab must say so. */
  @Override
  public @Nullable SwingWorker<?, ?> newSwingWorker() {
    return null;
  }

  @Override
  public synchronized void dispose() {
    if (tab != null) {
      tab.close();
    }
  }
}
