package dev.pooltune.it.hosts;

import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/**
 * Tomcat with one web application. Arguments: its folder, its port and the archive. Commands:
 * {@code deploy}, {@code undeploy} and {@code collect}, each echoed when it is done.
 */
public final class TomcatProgram {
  private TomcatProgram() {}

  public static void main(String[] arguments) throws Exception {
    Files.createDirectories(Path.of(arguments[0], "webapps"));
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(arguments[0]);
    tomcat.setPort(Integer.parseInt(arguments[1]));
    tomcat.getConnector().setProperty("address", Loopback.ADDRESS);
    tomcat.setAddDefaultWebXmlToWebapp(false);
    tomcat.getHost().setAutoDeploy(false);
    tomcat.start();

    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    for (String command : Probe.commands()) {
      if (command.startsWith("deploy")) {
        loaders.add(deploy(tomcat, arguments[2]));
      } else if (command.startsWith("undeploy")) {
        tomcat.getHost().removeChild(tomcat.getHost().findChild("/shop"));
      } else {
        System.gc();
        loaders.removeIf(loader -> loader.refersTo(null));
      }
      System.out.println(command + " done, class loaders: " + loaders.size());
    }
    tomcat.stop();
    tomcat.destroy();
  }

  private static WeakReference<ClassLoader> deploy(Tomcat tomcat, String archive) {
    Context application = tomcat.addWebapp("/shop", archive);
    return new WeakReference<>(application.getLoader().getClassLoader());
  }
}
