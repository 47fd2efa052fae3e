package dev.pooltune.it.unusual;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/** A pool under test, with its MBean. */
final class Subject {
  final ThreadPoolExecutor pool;
  final ObjectName name;
  final Semaphore gate = new Semaphore(0);
  final AtomicInteger ran = new AtomicInteger();

  Subject(Callable<ThreadPoolExecutor> constructor) throws Exception {
    Beans.Managed<ThreadPoolExecutor> managed = new Beans.Managed<>(constructor);
    pool = managed.pool;
    name = managed.name;
  }

  /** Submits tasks that wait at the gate. */
  void block(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(gate::acquireUninterruptibly);
    }
  }

  /** Submits short tasks from four threads, and checks that each of them runs. */
  void flood(int tasksEach) throws Exception {
    int expected = ran.get() + 4 * tasksEach;
    for (int submitter = 0; submitter < 4; submitter++) {
      new Thread(
              () -> {
                for (int i = 0; i < tasksEach; i++) {
                  pool.execute(ran::incrementAndGet);
                }
              })
          .start();
    }
    Check.eventually("every task has run", () -> ran.get() == expected);
  }

  Object get(String attribute) throws JMException {
    return Beans.get(name, attribute);
  }

  void await(String attribute, Object value) throws Exception {
    Check.eventually(attribute + " is " + value, () -> value.equals(get(attribute)));
  }

  void set(String attribute, Object value) throws JMException {
    Beans.server().setAttribute(name, new Attribute(attribute, value));
  }

  void refuses(String attribute, Object value, String reason) throws JMException {
    Object before = get(attribute);
    try {
      set(attribute, value);
    } catch (JMException | JMRuntimeException refusal) {
      String text = refusal + " " + refusal.getCause();
      Check.that(text.contains(reason), text + " says " + reason);
      Check.equal(before, get(attribute));
      return;
    }
    throw new AssertionError(attribute + "=" + value + " was accepted by " + name);
  }

  void end() throws Exception {
    gate.release(1000);
    Check.terminates(pool);
  }
}
