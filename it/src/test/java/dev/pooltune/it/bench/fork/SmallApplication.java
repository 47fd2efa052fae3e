package dev.pooltune.it.bench.fork;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs one task on one pool, and prints the time. It has no lambda, whose set-up an agent could
 * hide in.
 */
public final class SmallApplication implements Runnable {
  public static void main(String[] arguments) throws ExecutionException, InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    pool.submit(new SmallApplication()).get();
    pool.shutdown();
    System.out.println(System.currentTimeMillis());
  }

  @Override
  public void run() {}
}
