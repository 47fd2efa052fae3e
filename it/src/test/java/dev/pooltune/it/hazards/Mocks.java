package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.withSettings;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.Scenarios;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.mockito.MockMakers;
import org.mockito.MockSettings;

/** A host's unit tests, which mock and spy on pools and queues with each of Mockito's makers. */
public final class Mocks implements Scenarios.Generated {
  @Override
  public Map<String, Action> scenarios() {
    Map<String, Action> scenarios = new LinkedHashMap<>();
    for (String maker : List.of(MockMakers.SUBCLASS, MockMakers.INLINE)) {
      scenarios.put(maker + " mock of a pool", () -> mockPool(maker));
      scenarios.put(maker + " spy on a pool", () -> spyOnPool(maker));
      scenarios.put(maker + " stubbed spy", () -> stubSpy(maker));
      scenarios.put(maker + " spy on a scheduled pool", () -> spyOnScheduledPool(maker));
      scenarios.put(maker + " mock of a queue", () -> mockQueue(maker));
      scenarios.put(maker + " spy on a queue", () -> spyOnQueue(maker));
      scenarios.put(maker + " spy on a pool's queue", () -> spyOnPooledQueue(maker));
    }
    return scenarios;
  }

  private static void mockPool(String maker) {
    ThreadPoolExecutor pool = mock(ThreadPoolExecutor.class, withSettings().mockMaker(maker));
    doReturn(7).when(pool).getPoolSize();
    pool.execute(() -> say("must not run"));
    say(pool.getPoolSize() + " " + callsOn(pool));

    // No constructor has run, so every field is null or zero.
    ThreadPoolExecutor hollow = mock(ThreadPoolExecutor.class, real(maker));
    hollow.setThreadFactory(Thread::new);
    hollow.setKeepAliveTime(3, SECONDS);
    say(
        hollow.getCorePoolSize()
            + " "
            + hollow.getKeepAliveTime(SECONDS)
            + " "
            + hollow.getQueue());
  }

  private static void spyOnPool(String maker) throws Exception {
    ThreadPoolExecutor original = poolOn(new LinkedBlockingQueue<>());
    ThreadPoolExecutor spy = spy(original, maker);
    spy.setMaximumPoolSize(3);
    say(spy.getMaximumPoolSize());
    say(Check.result(spy.submit(() -> 1)) + Check.result(spy.submit(() -> 2)));
    Check.terminates(spy);
    say(
        spy.getCompletedTaskCount()
            + " "
            + spy.getLargestPoolSize()
            + " "
            + original.isTerminated());
    say(callsOn(spy));
  }

  private static void stubSpy(String maker) throws Exception {
    ThreadPoolExecutor spy = spy(poolOn(new LinkedBlockingQueue<>()), maker);
    doReturn(RunningHost.threadsNamed("stubbed")).when(spy).getThreadFactory();
    say(Check.result(spy.submit(() -> Thread.currentThread().getName())));
    spy.setRejectedExecutionHandler((task, pool) -> say("rejected by the spy: " + (pool == spy)));
    Check.terminates(spy);
    spy.execute(() -> {});
  }

  private static void spyOnScheduledPool(String maker) throws Exception {
    ScheduledThreadPoolExecutor spy = spy(new ScheduledThreadPoolExecutor(1), maker);
    say(Check.result(spy.schedule(() -> "ran", 1, MILLISECONDS)));
    Check.terminates(spy);
  }

  @SuppressWarnings("unchecked")
  private static void mockQueue(String maker) {
    BlockingQueue<Runnable> queue =
        mock(LinkedBlockingQueue.class, withSettings().mockMaker(maker));
    doReturn(7).when(queue).size();
    ThreadPoolExecutor pool = new ThreadPoolExecutor(0, 1, 1, HOURS, queue, worker -> null);
    pool.setRejectedExecutionHandler((task, rejecter) -> say("rejected, as the mock refuses"));
    pool.execute(() -> {});
    say(pool.getTaskCount() + " " + callsOn(queue).get("offer"));
  }

  private static void spyOnQueue(String maker) throws Exception {
    BlockingQueue<Runnable> spy = spy(new LinkedBlockingQueue<>(), maker);
    Runnable refused = () -> {};
    doReturn(false).when(spy).offer(refused);
    ThreadPoolExecutor pool = poolOn(spy);
    say(Check.result(pool.submit(() -> 1)) + Check.result(pool.submit(() -> 2)));

    pool.setRejectedExecutionHandler((task, rejecter) -> say("rejected, as the stub demands"));
    pool.execute(refused);
    Check.terminates(pool);
  }

  private static void spyOnPooledQueue(String maker) {
    BlockingQueue<Runnable> spy = spy(poolOn(new LinkedBlockingQueue<>(2)).getQueue(), maker);
    Runnable task = () -> {};
    say(
        spy.offer(task)
            + " "
            + spy.size()
            + " "
            + spy.remainingCapacity()
            + " "
            + (spy.poll() == task));
  }

  private static ThreadPoolExecutor poolOn(BlockingQueue<Runnable> queue) {
    return new ThreadPoolExecutor(1, 1, 1, HOURS, queue);
  }

  @SuppressWarnings("unchecked")
  private static <T> T spy(T original, String maker) {
    return mock((Class<T>) original.getClass(), real(maker).spiedInstance(original));
  }

  private static MockSettings real(String maker) {
    return withSettings().mockMaker(maker).defaultAnswer(CALLS_REAL_METHODS);
  }

  /** How often each method was called, but for those whose count depends on timing. */
  private static Map<String, Integer> callsOn(Object mock) {
    Map<String, Integer> calls = new TreeMap<>();
    mockingDetails(mock)
        .getInvocations()
        .forEach(call -> calls.merge(call.getMethod().getName(), 1, Integer::sum));
    calls.keySet().removeAll(List.of("tryTerminate", "toString"));
    return calls;
  }
}
