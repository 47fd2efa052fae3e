package dev.pooltune.core.diagnosis;

/**
 * Everything that a diagnosis can say. Each pair of braces takes a value: <code>{}</code> any,
 * <code>{ms}</code> a duration, <code>{%}</code> a share, and <code>{#task}</code> a count of that
 * noun.
 */
enum Phrase {
  NOTHING(""),

  // Evidence.
  ONLY_WORKER_BUSY("the only worker is busy"),
  ALL_WORKERS_BUSY("all {} workers are busy"),
  SOME_WORKERS_BUSY("each worker has a queue of its own, and only {} of {} are busy"),
  BACKLOG("{}, with {#task} queued{}{}"),
  QUEUE_UNSEEN("{}, and the queue cannot be seen"),
  GROWING_BY(", {} more each second"),
  EXPECTED_WAIT("; a new task will wait about {ms}"),
  THREADS_GROWING("the pool has grown to {#thread}, {} more each second, because tasks do not end"),
  THREADS_PILED_UP("{#worker} are busy, far more than the work that they get done needs"),
  VIRTUAL_THREADS_PILED_UP("{#virtual thread} have piled up"),
  CARRIERS_PINNED(
      "pinned virtual threads take {%} of the carriers' time, with {#other thread} ready to run"),
  FULL_CPUS(
      "about {#worker} take turns on {#CPU}, so each is slow, and requests may wait to be accepted"),
  STAYS_BELOW_MAXIMUM(
      "the pool stays at {#thread}{} with {#task} queued, because it grows past CorePoolSize only"
          + " when its queue is full, and the queue is unbounded"),
  OF_AT_MOST(" of at most {}"),
  REJECTED("{#task} rejected in the last {} s (policy {}){}"),
  FUTURES_NEVER_COMPLETE(", so their futures will never complete"),
  QUEUE_STANDS_STILL("the queue of {#task} has not moved for {ms}, and every worker is waiting"),
  NO_WORKER("the queue of {#task} has not moved for {ms}, and the pool has no worker"),
  HANGS("{} has run for {ms}, and has made no progress for {ms}{}"),
  NEVER_PAUSES("{} has computed for {ms} without a pause, far longer than this pool's usual tasks"),
  DEADLOCKED("{} has run for {ms}, and is deadlocked{}"),
  LOOP_BLOCKED("an event loop has been in {} for {ms}, and all its channels wait{}"),
  LOOPS_BLOCK("the event loops wait for {%} of their busy time, and all their channels with them"),
  AND_OTHERS(", like at least {#other task}"),
  POOL_DOES_NOT_ANSWER("the pool or its queue has not answered for {ms}"),
  OVERRUNS("{} takes longer than its period of {ms}, so it starts {ms} late and ever later"),
  KEEPS_WAITING("{} starts {ms} late or more, again and again, because {} holds {}"),
  THE_ONLY_WORKER("the only worker"),
  EVERY_WORKER("a worker and no other is free"),
  MOST_TASKS_THROW("{%} of the last {#task} threw{}"),
  LATEST_FAILURE(", most lately {} with {}"),
  DIED("{} has not repeated since {}, when it threw {}"),
  CANCELLED_IN_QUEUE("about {} of the {#task} in the queue are cancelled, and only take memory"),
  IDLE_WORKERS_SPIN("a worker that has no task keeps a CPU busy, because it never sleeps"),
  LEAKED("{} has made {} pools that were not shut down{}"),
  DROPPED(", and has dropped {} of them"),

  // Causes.
  TIME_GOES_TO("{%} of the workers' time goes to {}{}"),
  AND_SHARE(", and {%} to {}"),
  THE_OTHERS_ARE("; the others are {}"),
  HELD_BY("; {} holds it, and is {}"),
  THREAD_IS("Its thread {} is {}{}{}"),
  AT(" at {}"),
  PINNED_WHILE("They are {}{}"),
  TASK_SHARE("{} takes {%} of the time"),
  ACTIVITY_IN("{} in {}"),
  ACTIVITY_MOSTLY_IN("{}, above all in {}"),
  COMPUTING("using the CPU"),
  SLEEPING("sleeping"),
  WAITING_FOR("waiting for {}"),
  WAITING_IN_JVM("waiting inside the JVM, most likely for a class to be initialized"),
  WAITING_FOR_LOCK("waiting for a lock ({})"),
  WAITING_FOR_POOL("waiting for a future of the pool {}"),
  WAITING_FOR_OWN_POOL("waiting for a future of this same pool"),
  RUN_TIMES_ROSE("Run times have risen from {ms} to {ms}"),
  NOT_SAMPLED("not sampled"),
  NOT_VISIBLE("This pool's workers cannot be seen."),
  NOTHING_SAMPLED("No worker was seen running a task."),
  BY_WAIT("What the workers wait for, from {#sample}:"),
  BY_TASK("By kind of task:"),
  SHARE_ROW("  {%} {}"),

  // What came of a change of size.
  RESIZED("After the change of size from {} to {}, {} ({} tasks a second before, {} after)"),
  KEPT_UP("the pool had kept up anyway"),
  NO_EFFECT("as many workers were busy as before"),
  UNCLEAR("too few tasks have finished to tell whether throughput followed"),
  FOLLOWED("throughput followed"),
  PARTLY_FOLLOWED("throughput followed only in part"),
  DID_NOT_FOLLOW("throughput did not follow"),
  HELD("throughput held"),
  FELL("throughput fell"),

  // Advice.
  RAISE("Raise {} to {}{}"),
  TRY_RAISING("Try raising {} to {}{}"),
  RAISE_IF_UNORDERED("If its tasks may run at the same time and out of order, raise {} to {}{}"),
  ONLY_TRYING_TELLS(": that helps only if what they wait for can take more callers"),
  TO_GO_BACK(" to go back"),
  GO_BACK("Lower MaximumPoolSize to {} to go back"),
  RAISE_UNSEEN("Raise {}, unless the tasks are short of CPU or wait for something overloaded"),
  NOT_SAMPLED_YET("Whether more threads would help shows once the workers have been sampled"),
  NOTHING_FINISHES("No task has finished lately, so find out first what holds them up"),
  MEASURING("The size has just changed: wait a few seconds to see whether throughput follows"),
  ENOUGH_WORKERS("There are enough workers now: let the backlog drain"),
  COVERS_AVERAGE(
      "The workers cover the average load. If rejections go on, its peaks need a higher {}"),
  SIZED_AUTOMATICALLY(
      "AutoSize is adjusting the size within {}, and setting a size would pause it"),
  AT_UPPER_BOUND("The pool is at AutoSize's upper bound of {}{}"),
  TRY_WIDER_RANGE(": try AutoSize={}"),
  FOR_BURSTS("If they come in bursts, raise QueueCapacity"),
  CANNOT_GROW("{} Send it less work, or give it more threads in the application"),
  ONE_AT_A_TIME("This pool promises one task at a time."),
  THREADS_CANNOT_HELP("More threads cannot help: {}"),
  CURE_LOCK("hold that lock for less time, or split it"),
  CURE_SEMAPHORE("speed up what runs behind that limit, or raise it"),
  CURE_CONNECTION("speed up what is done with the connections, or enlarge the connection pool"),
  CURE_OTHER_POOL("that pool is saturated, so fix {} first"),
  CURE_CPU("the workers already fill the {#CPU}, so make the tasks cheaper or fewer, or add CPUs"),
  CURE_UNSEEN("what the tasks call is at its limit, so speed that up, or send it less"),
  CURE_SLOW_TASKS("speed up what they wait for, or give it a time limit"),
  LIMIT_BOUNDS_CROWD("A MaximumPoolSize has the others wait before they start, quick ones too"),
  LIMIT_MAY_DEADLOCK(
      "A limit can deadlock tasks that wait for other tasks of this pool, until reset()"),
  CURE_PINNING(
      "A virtual thread keeps its carrier inside native code and class initializers, and before"
          + " JDK 24 inside synchronized: wait outside them, or use a ReentrantLock"),
  CURE_GROWTH(
      "Speed up what they wait for, or give it a time limit. A lower MaximumPoolSize would stop the"
          + " growth only by rejecting tasks"),
  CURE_NESTING("That frees them only for now: the cure is to run the inner tasks in another pool"),
  CURE_LOOPS("Tasks that never end each need a thread of their own"),
  CURE_STALL("Find out why that does not end, and give it a time limit"),
  CURE_BLOCKING("Move that call off the event loop, or use one that does not block"),
  CURE_UNEVEN("More threads cannot help: spread the work over the workers, or make it cheaper"),
  CURE_NO_WORKER("Check that its thread factory makes threads, then call prestartCoreThreads()"),
  CURE_DEADLOCK("Only a restart ends that. Take those locks in the same order everywhere"),
  CURE_NO_ANSWER("A thread dump shows who holds its lock"),
  CURE_OVERRUN(
      "It never runs on two threads at once: make it faster, lengthen its period, or use"
          + " scheduleWithFixedDelay"),
  OTHERS_WAIT_BEHIND("Other tasks wait behind it"),
  CURE_SHARED_SCHEDULER("Or give the long task a scheduler of its own"),
  CURE_SHUT_DOWN("The pool is shut down: stop what still submits to it"),
  CURE_FAILURES("No change to the pool helps: fix the cause of that exception"),
  CURE_DEATH("Catch exceptions inside the task. Only the application can schedule it again"),
  CURE_CANCELLED(
      "Call purge() now, and have the application use setRemoveOnCancelPolicy(true) or remove them"),
  CURE_SPIN("Give the pool a core thread that does not time out, or a keep-alive of 10 ms or more"),
  CURE_LEAK("Share one pool there, or shut each down after use");

  final String template;

  Phrase(String template) {
    this.template = template;
  }

  Statement of(Object... values) {
    return new Statement(this, values);
  }

  /** The statement if the condition holds, and otherwise one that says nothing. */
  Statement when(boolean condition, Object... values) {
    return condition ? of(values) : NOTHING.of();
  }
}
