package dev.pooltune.it.hosts.web;

import dev.pooltune.it.hosts.Probe;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A default Spring Boot web application whose one request takes a second. */
@RestController
@SpringBootApplication(proxyBeanMethods = false)
public class WebApplication {
  private final AtomicInteger beingServed = new AtomicInteger();

  /** Answers with the number of requests that were being served when this one began. */
  @GetMapping("/slow")
  String slow() throws InterruptedException {
    int concurrency = beingServed.incrementAndGet();
    try {
      Thread.sleep(1000);
      return Integer.toString(concurrency);
    } finally {
      beingServed.decrementAndGet();
    }
  }

  public static void main(String[] arguments) {
    try (ConfigurableApplicationContext context =
        SpringApplication.run(WebApplication.class, arguments)) {
      System.out.println("serving " + context.getId());
      Probe.awaitEndOfInput();
    }
  }
}
