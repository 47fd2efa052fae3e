package dev.pooltune.it.hazards;

import dev.pooltune.core.TunableThreadPoolExecutor;
import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import javax.management.ObjectName;

/** A pool from the library's builder, in a JVM that may have the agent too. */
public final class LibraryPool {
  public void hasOneMBeanUnderItsOwnNameThatTunesIt() throws Exception {
    Beans.Managed<ThreadPoolExecutor> managed =
        new Beans.Managed<>(
            () ->
                TunableThreadPoolExecutor.builder()
                    .name("mail")
                    .corePoolSize(1)
                    .maximumPoolSize(1)
                    .queueCapacity(2)
                    .build());
    Check.equal("mail", managed.name.getKeyProperty("name"));
    Check.that(Check.runsOnEngine(managed.pool), "our engine runs the task");
    Check.that(Beans.trySet(managed.name, "CorePoolSize", 3), "the size can be raised");
    Check.that(Beans.trySet(managed.name, "QueueCapacity", 5), "the queue can grow");
    Check.equal(3, managed.pool.getCorePoolSize());
    Check.equal(5, managed.pool.getQueue().remainingCapacity());
    Check.terminates(managed.pool);
    Check.eventually("the MBean goes", () -> Beans.pools().isEmpty());
  }

  public void hasNoMBeanWhenItsBuilderOptsOut() throws Exception {
    List<ExecutorService> made = new ArrayList<>();
    Set<ObjectName> added =
        Beans.addedBy(
            () ->
                made.add(
                    TunableThreadPoolExecutor.builder()
                        .name("hidden")
                        .corePoolSize(1)
                        .maximumPoolSize(1)
                        .jmx(false)
                        .build()));
    Check.equal(Collections.emptySet(), added);
    Check.terminates(made.get(0));
  }
}
