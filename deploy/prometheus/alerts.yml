# Alert rules for Prometheus. They expect a scrape job named `startable`, with one target for each
# replica. See docs/monitoring.md.
groups:
  - name: startable
    rules:
      - alert: StartableDown
        expr: absent(up{job="startable"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica is answering.
          action: Read a replica's last log lines. One that cannot reach Redis exits as it starts.

      - alert: StartableReplicaDown
        expr: up{job="startable"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is not answering."
          action: Read its last log lines, and check whether it was killed for lack of memory.

      - alert: StartableErrors
        expr: |
          sum(rate(startable_requests_total{status=~"5..", route=~"/v1/.*"}[5m]))
            / sum(rate(startable_requests_total{route=~"/v1/.*"}[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: More than 1% of API requests fail.
          action: Search the logs for store_lost and store_refused, and check that Redis is up and has room.

      - alert: StartableSheddingLoad
        expr: sum(rate(startable_requests_total{route="turned_away", status="503"}[5m])) > 0.1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Replicas are refusing requests that they have no time for.
          action: Add replicas, or find the client that is flooding them in the proxy's log.

      - alert: StartableJobStalled
        expr: time() - startable_job_last_run_timestamp_seconds > 120
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "The background job {{ $labels.name }} has stopped on {{ $labels.instance }}."
          action: Search that replica's log for job_failed and store_lost. If it has neither, restart it.

      - alert: StartableRedisReplicaLost
        # A master that never had a replica is no alarm.
        expr: |
          min by (shard) (startable_redis_awaited_replicas) == 0
            and max by (shard) (max_over_time(startable_redis_awaited_replicas[1d])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The Redis master of shard {{ $labels.shard }} now takes changes with no replica."
          action: Bring its replica back. Until then, a failover would lose the newest changes.

      - alert: StartableSlowMoves
        expr: |
          histogram_quantile(0.99,
            sum by (le) (rate(startable_request_seconds_bucket{route=~".*/actions"}[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than 1% of moves take over 250 ms.
          action: If the store is slow too, start there. Otherwise add replicas.

      - alert: StartableEventLoopLag
        expr: |
          histogram_quantile(0.99,
            sum by (instance, le) (rate(startable_event_loop_lag_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The event loop of {{ $labels.instance }} runs over 100 ms late."
          action: Add replicas. If this one is not busy, check whether a CPU limit is throttling it.

      - alert: StartableSlowStore
        expr: |
          histogram_quantile(0.99, sum by (le) (rate(startable_store_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than 1% of calls to the store take over 100 ms.
          action: Check Redis's CPU, SLOWLOG and disk, and the network to it and to its replicas.

      - alert: StartableClocksLate
        expr: |
          histogram_quantile(0.9,
            sum by (le) (rate(startable_clock_lag_seconds_bucket[5m]))) > 10
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Clocks are making their moves more than 10 s after the deadline.
          action: Look for replicas that keep restarting or losing Redis, since each pauses the clocks.

      - alert: StartableManyTimeouts
        expr: |
          sum(rate(startable_timeouts_total[10m])) / sum(rate(startable_moves_total[10m])) > 0.25
            and sum(increase(startable_timeouts_total[10m])) > 100
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Clocks are making more than a quarter of all moves.
          action: Check from outside that players can reach the service, and that prompts reach them.

      - alert: StartableWebhooksStuck
        expr: max by (app) (startable_webhook_oldest_undelivered_seconds) > 600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The app {{ $labels.app }} has a webhook that has waited over 10 minutes."
          action: Read the reason in the webhook_failed log lines, and fix the app's receiver.

      - alert: StartableWebhooksDropped
        expr: sum by (app) (increase(startable_webhook_dropped_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: "Sessions of the app {{ $labels.app }} expired with webhooks undelivered."
          action: Fix the receiver, and give the app's owner the sessions in the webhook_dropped log lines.
