# Alert rules for the metrics of jmx-exporter.yml. docs/diagnosis.md leads from each finding to its fix.
groups:
  - name: pooltune
    rules:
      - alert: ThreadPoolUnhealthy
        # The code is no label of the alert, so a finding that gives way to another does not reset it.
        expr: pooltune_healthy == 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: >-
            Pool {{ $labels.pool }} on {{ $labels.instance }} reads
            {{- range printf "pooltune_finding{pool=%q,instance=%q}" $labels.pool $labels.instance | query }} {{ .Labels.code }}{{ end }}.
          description: The pool's Diagnosis attribute gives the evidence and what to change.

      - alert: ThreadPoolRejecting
        expr: increase(pooltune_rejected_tasks_total[5m]) > 0
        labels:
          severity: warning
        annotations:
          summary: Pool {{ $labels.pool }} on {{ $labels.instance }} is rejecting tasks.

      - alert: ThreadPoolQueueFilling
        expr: pooltune_queued_tasks / pooltune_queue_capacity_tasks > 0.8
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The queue of pool {{ $labels.pool }} on {{ $labels.instance }} is {{ $value | humanizePercentage }} full.

      - alert: ThreadPoolTasksFailing
        expr: rate(pooltune_failed_tasks_total[5m]) / rate(pooltune_completed_tasks_total[5m]) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: In pool {{ $labels.pool }} on {{ $labels.instance }}, {{ $value | humanizePercentage }} of the tasks throw.
