# Rules for jmx_exporter 1.0. docs/prometheus.md describes the metrics.
# To add them to a file of your own, copy lowercaseOutputName and the rules, and extend includeObjectNames.
includeObjectNames: ["pooltune:type=ThreadPool,*"]
lowercaseOutputName: true

# A pattern that ends in \d leaves out what a pool cannot measure: -1 and NaN.
#
# Each pattern has the same long part for the name. JMX quotes some names and puts a backslash
# before each " * ? and \ in them, and the exporter cannot undo that. So the part takes a plain name
# as group 1, or else the pieces between the backslashes as groups 2 to 9, which the label joins.
rules:
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>Healthy: '
    name: pooltune_healthy
    type: GAUGE
    help: 1 if the diagnosis is OK, else 0.
    labels: &pool {pool: &name $1$2$3$4$5$6$7$8$9}
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>RunStateCode: \d'
    name: pooltune_run_state
    type: GAUGE
    help: 0 running, 1 shut down, 2 stopped, 3 tidying, 4 terminated.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>PoolSize: \d'
    name: pooltune_threads
    type: GAUGE
    help: Threads in the pool.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>ActiveCount: \d'
    name: pooltune_active_threads
    type: GAUGE
    help: Threads that are running a task.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>CorePoolSize: \d'
    name: pooltune_core_threads
    type: GAUGE
    help: The core size.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>MaximumPoolSize: \d'
    name: pooltune_max_threads
    type: GAUGE
    help: The maximum size.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>LargestPoolSize: \d'
    name: pooltune_largest_threads
    type: GAUGE
    help: The most threads that the pool has had.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>SuggestedPoolSize: \d'
    name: pooltune_suggested_threads
    type: GAUGE
    help: The threads that the recent load needs.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>KeepAliveTimeMillis: \d'
    name: pooltune_keep_alive_seconds
    type: GAUGE
    help: How long a spare thread stays idle.
    labels: *pool
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>Utilization: \d'
    name: pooltune_utilization_ratio
    type: GAUGE
    help: How busy the threads were in the last minute.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>QueueLength: \d'
    name: pooltune_queued_tasks
    type: GAUGE
    help: Tasks in the queue.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>LargestQueueLength: \d'
    name: pooltune_largest_queued_tasks
    type: GAUGE
    help: The longest that the queue has been seen.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>QueueCapacity: \d'
    name: pooltune_queue_capacity_tasks
    type: GAUGE
    help: The capacity of the queue, 2147483647 if unbounded.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>CompletedTaskCount: \d'
    name: pooltune_completed_tasks_total
    type: COUNTER
    help: Tasks that have ended, well or not.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>FailedTaskCount: \d'
    name: pooltune_failed_tasks_total
    type: COUNTER
    help: Tasks that threw.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>RejectedTaskCount: \d'
    name: pooltune_rejected_tasks_total
    type: COUNTER
    help: Tasks given to the rejection policy.
    labels: *pool
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>QueueWaitMillis(?<statistic>P50|P99|Max): \d'
    name: pooltune_queue_wait_${statistic}_seconds
    type: GAUGE
    help: Wait in the queue over the last minute.
    labels: *pool
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>RunTimeMillis(?<statistic>P50|P99|Max): \d'
    name: pooltune_run_time_${statistic}_seconds
    type: GAUGE
    help: Run time over the last minute.
    labels: *pool
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>OldestQueuedMillis: \d'
    name: pooltune_oldest_queued_seconds
    type: GAUGE
    help: How long the oldest queued task has waited.
    labels: *pool
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>LongestRunningTaskMillis: \d'
    name: pooltune_longest_running_task_seconds
    type: GAUGE
    help: How long the oldest running task has run.
    labels: *pool
    valueFactor: 0.001
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?"), code=(?<code>\w+)><FindingCodes>count: '
    name: pooltune_finding
    type: GAUGE
    help: 1 for each finding of a pool.
    labels: {pool: *name, code: '${code}'}
    value: 1
  - pattern: '^pooltune<type=ThreadPool, name=(?:([^"].*)|"([^\\]*)(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(?:\\([^n][^\\]*))?(\\.*)?")><>Engine: (?<engine>\w+)'
    name: pooltune_engine
    type: GAUGE
    help: What runs the pool.
    labels: {pool: *name, engine: '${engine}'}
    value: 1
