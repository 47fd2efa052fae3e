package dev.pooltune.core.registry;

import dev.pooltune.core.diagnosis.Neighbourhood;
import dev.pooltune.core.profile.Sampler;
import dev.pooltune.core.profile.Threads;
import dev.pooltune.core.support.Headroom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The job that reads stacks. It keeps a runner to itself, for as long as samples are wanted. */
final class Sampling implements Runnable {
  private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final Sampler sampler;

  private Sampling(Sampler sampler) {
    this.sampler = sampler;
  }

  static Neighbourhood start(Scheduler scheduler) {
    Sampler sampler = new Sampler(new Threads(), scheduler::wake);
    scheduler.repeat(new Sampling(sampler), STEP_NANOS, sampler::hasWork);
    return new Neighbourhood(sampler);
  }

  @Override
  public void run() {
    while (sampler.hasWork() && !Thread.interrupted() && Headroom.exists()) {
      LockSupport.parkNanos(Math.min(STEP_NANOS, sampler.round(System.nanoTime())));
    }
  }
}
