package dev.pooltune.it.demo;

/** Slow, but any number of threads can send at once. */
final class Mailer {
  Void send() throws InterruptedException {
    Thread.sleep(200);
    return null;
  }
}
