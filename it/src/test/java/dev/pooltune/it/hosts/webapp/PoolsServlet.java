package dev.pooltune.it.hosts.webapp;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Lists each pool's engine and name, in a server that cannot boot with the JDK's remote JMX. */
@WebServlet("/pools")
public final class PoolsServlet extends HttpServlet {
  private static final long serialVersionUID = 1;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    try {
      for (ObjectName pool :
          server.queryNames(new ObjectName("pooltune:type=ThreadPool,*"), null)) {
        Object engine = server.getAttribute(pool, "Engine");
        response.getWriter().println(engine + " " + pool.getKeyProperty("name"));
      }
    } catch (JMException e) {
      throw new ServletException(e);
    }
  }
}
