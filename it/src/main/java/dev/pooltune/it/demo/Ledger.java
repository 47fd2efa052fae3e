package dev.pooltune.it.demo;

/** Quicker than mail, but only one thread can post at a time. */
final class Ledger {
  synchronized Void post() throws InterruptedException {
    Thread.sleep(50);
    return null;
  }
}
