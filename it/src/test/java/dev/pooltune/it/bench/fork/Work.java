package dev.pooltune.it.bench.fork;

import java.util.concurrent.locks.LockSupport;

/** What a task does. */
public enum Work implements Runnable {
  EMPTY(10_000) {
    @Override
    public void run() {}
  },
  ONE_MICROSECOND(2_000) {
    @Override
    public void run() {
      compute(1_000);
    }
  },
  HUNDRED_MICROSECONDS(50) {
    @Override
    public void run() {
      compute(100_000);
    }
  },
  BLOCKING(100) {
    @Override
    public void run() {
      LockSupport.parkNanos(1_000_000);
    }
  };

  /** How many tasks a submitter hands over before it waits: some milliseconds' worth. */
  final int batch;

  Work(int batch) {
    this.batch = batch;
  }

  static void compute(long nanos) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos) {
      Thread.onSpinWait();
    }
  }
}
