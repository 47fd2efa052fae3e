package dev.pooltune.it.bench.fork;

import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleUnaryOperator;

/**
 * Work for the sizing row. Tasks sleep, so that many pools can run side by side.
 *
 * @param perSecond the rate of random arrivals at each second of the run
 * @param callers how many also submit a task whenever their last has ended
 */
public record Load(String title, DoubleUnaryOperator perSecond, int callers, Task task) {
  /** What a worker does at some second of the run. */
  interface Task {
    void run(double second, Random random);
  }

  /** The loads to try a change of the controller on. Their results are not published. */
  public static List<Load> forPractice() {
    return List.of(
        open("Step", t -> t < 10 ? 30 : 300, (t, r) -> sleep(100)),
        open("Waves", t -> 200 - 170 * Math.cos(t * Math.PI / 10), (t, r) -> sleep(50)),
        open("Slower service", t -> 150, (t, r) -> sleep(t < 10 ? 20 : 400)),
        open("Database", t -> t > 10 && t < 15 ? 480 : 250, database(t -> 8, 20, 0.5)),
        open("Connections", t -> t > 10 && t < 15 ? 400 : 220, behind(12, 40, 0)));
  }

  public static List<Load> forReport() {
    return List.of(
        open("A tenfold step in tasks of 80 ms", t -> t < 8 ? 40 : 400, (t, r) -> sleep(80)),
        open(
            "A ramp, scattered run times",
            t -> 20 + 10 * t,
            (t, r) -> sleep(60 * r.nextExponential())),
        open("Waves of 15 s", t -> 240 - 210 * Math.cos(t * Math.PI / 7.5), (t, r) -> sleep(70)),
        open("A burst every 7 s", t -> t % 7 > 6.8 ? 2000 : 40, (t, r) -> sleep(50)),
        open(
            "A service is 20 times slower for a while",
            t -> 200,
            (t, r) -> sleep(t > 12 && t < 32 ? 300 : 15)),
        open(
            "Long-tailed run times",
            t -> 250,
            (t, r) -> sleep(50 * Math.exp(1.2 * r.nextGaussian()))),
        open("Tasks of 2 s", t -> 15, (t, r) -> sleep(2000)),
        open(
            "A surge on a database that slows with callers",
            t -> t > 15 && t < 19 ? 520 : 270,
            database(t -> 16, 40, 0.4)),
        open(
            "A database loses half its capacity for a while",
            t -> 300,
            database(t -> t > 15 && t < 25 ? 12 : 24, 50, 0.3)),
        open("A surge on 10 connections", t -> t > 15 && t < 20 ? 420 : 240, behind(10, 30, 20)),
        open("A surge on a lock", t -> t > 15 && t < 20 ? 190 : 100, behind(1, 6, 40)),
        new Load("150 waiting callers on a database", t -> 1, 150, database(t -> 20, 50, 0.3)));
  }

  private static Load open(String title, DoubleUnaryOperator perSecond, Task task) {
    return new Load(title, perSecond, 0, task);
  }

  /** Callers beyond its places share them, and each further set adds {@code crowding} in waste. */
  private static Task database(DoubleUnaryOperator places, double millis, double crowding) {
    AtomicInteger callers = new AtomicInteger();
    return (second, random) -> {
      double crowd = Math.max(1, callers.incrementAndGet() / places.applyAsDouble(second));
      sleep(millis * crowd * (1 + crowding * (crowd - 1)) * random.nextDouble(0.8, 1.2));
      callers.decrementAndGet();
    };
  }

  private static Task behind(int places, double millisInside, double millisOutside) {
    Semaphore permits = new Semaphore(places, true);
    return (second, random) -> {
      sleep(millisOutside);
      permits.acquireUninterruptibly();
      sleep(millisInside * random.nextDouble(0.8, 1.2));
      permits.release();
    };
  }

  static void sleep(double millis) {
    long end = System.nanoTime() + (long) (millis * 1e6);
    for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }
}
