package dev.pooltune.it.clients;

import dev.pooltune.core.TunableThreadPoolExecutor;
import java.io.IOException;
import java.util.concurrent.ExecutorService;

/** An application with one pool of the library, until its standard input ends. */
public final class LibraryUser {
  private LibraryUser() {}

  public static void main(String[] arguments) throws IOException {
    ExecutorService reports =
        TunableThreadPoolExecutor.builder()
            .name("reports")
            .corePoolSize(2)
            .maximumPoolSize(4)
            .build();
    System.out.println("ready");
    System.in.read();
    reports.shutdown();
  }
}
