# Rules for jmx_exporter 1.0. docs/prometheus.md describes the metrics.
# To add them to a file of your own, copy lowercaseOutputName and the rules, and extend includeObjectNames.
includeObjectNames: ["pooltune:type=ThreadPool,*"]
lowercaseOutputName: true

# A pattern that ends in \d leaves out what a pool cannot measure: -1 and NaN.
rules:
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>Healthy: '
    name: pooltune_healthy
    type: GAUGE
    help: 1 if the diagnosis is OK, else 0.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>RunStateCode: \d'
    name: pooltune_run_state
    type: GAUGE
    help: 0 running, 1 shut down, 2 stopped, 3 tidying, 4 terminated.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>PoolSize: \d'
    name: pooltune_threads
    type: GAUGE
    help: Threads in the pool.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>ActiveCount: \d'
    name: pooltune_active_threads
    type: GAUGE
    help: Threads that are running a task.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>CorePoolSize: \d'
    name: pooltune_core_threads
    type: GAUGE
    help: The core size.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>MaximumPoolSize: \d'
    name: pooltune_max_threads
    type: GAUGE
    help: The maximum size.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>LargestPoolSize: \d'
    name: pooltune_largest_threads
    type: GAUGE
    help: The most threads that the pool has had.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>SuggestedPoolSize: \d'
    name: pooltune_suggested_threads
    type: GAUGE
    help: The threads that the recent load needs.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>KeepAliveTimeMillis: \d'
    name: pooltune_keep_alive_seconds
    type: GAUGE
    help: How long a spare thread stays idle.
    labels: {pool: $1}
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>Utilization: \d'
    name: pooltune_utilization_ratio
    type: GAUGE
    help: How busy the threads were in the last minute.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>QueueLength: \d'
    name: pooltune_queued_tasks
    type: GAUGE
    help: Tasks in the queue.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>LargestQueueLength: \d'
    name: pooltune_largest_queued_tasks
    type: GAUGE
    help: The longest that the queue has been seen.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>QueueCapacity: \d'
    name: pooltune_queue_capacity_tasks
    type: GAUGE
    help: The capacity of the queue, 2147483647 if unbounded.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>CompletedTaskCount: \d'
    name: pooltune_completed_tasks_total
    type: COUNTER
    help: Tasks that have ended, well or not.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>FailedTaskCount: \d'
    name: pooltune_failed_tasks_total
    type: COUNTER
    help: Tasks that threw.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>RejectedTaskCount: \d'
    name: pooltune_rejected_tasks_total
    type: COUNTER
    help: Tasks given to the rejection policy.
    labels: {pool: $1}
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>QueueWaitMillis(P50|P99|Max): \d'
    name: pooltune_queue_wait_$2_seconds
    type: GAUGE
    help: Wait in the queue over the last minute.
    labels: {pool: $1}
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>RunTimeMillis(P50|P99|Max): \d'
    name: pooltune_run_time_$2_seconds
    type: GAUGE
    help: Run time over the last minute.
    labels: {pool: $1}
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>OldestQueuedMillis: \d'
    name: pooltune_oldest_queued_seconds
    type: GAUGE
    help: How long the oldest queued task has waited.
    labels: {pool: $1}
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>LongestRunningTaskMillis: \d'
    name: pooltune_longest_running_task_seconds
    type: GAUGE
    help: How long the oldest running task has run.
    labels: {pool: $1}
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>Diagnosis: ([A-Z_]+): '
    name: pooltune_finding
    type: GAUGE
    help: The first finding of a pool that is not healthy.
    labels: {pool: $1, code: $2}
    value: 1
  - pattern: '^pooltune<type=ThreadPool, name="?(.+?)"?><>Engine: (\w+)'
    name: pooltune_engine
    type: GAUGE
    help: What runs the pool.
    labels: {pool: $1, engine: $2}
    value: 1
