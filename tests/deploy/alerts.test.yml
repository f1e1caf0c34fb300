# For `promtool test rules`. In each case a healthy figure turns bad after 20 minutes. Until then no
# alert may be pending, and half an hour later exactly the expected one must be firing.
rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - name: one replica stops
    interval: 1m
    input_series:
      - series: up{job="startable", instance="a"}
        values: 1+0x51
      - series: up{job="startable", instance="b"}
        values: 1+0x20 0+0x30
    promql_expr_test:
      - &quiet { expr: ALERTS, eval_time: 20m, exp_samples: [] }
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableReplicaDown", alertstate="firing", severity="warning", instance="b", job="startable"}
            value: 1

  - name: every replica disappears
    interval: 1m
    input_series:
      - series: up{job="startable", instance="a"}
        values: 1+0x20 stale
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableDown", alertstate="firing", severity="critical"}
            value: 1

  - name: requests fail, where a few failures and a failing probe were no alarm
    interval: 1m
    input_series:
      - &up { series: 'up{job="startable"}', values: 1+0x51 }
      - series: startable_requests_total{route="/v1/sessions/{id}/actions", status="200"}
        values: 0+1000x51
      - series: startable_requests_total{route="/v1/sessions/{id}/actions", status="503"}
        values: 0+5x20 150+50x30
      - series: startable_requests_total{route="/readyz", status="503"}
        values: 0+100x51
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableErrors", alertstate="firing", severity="critical"}
            value: 1

  - name: load is shed, where malformed requests were no alarm
    interval: 1m
    input_series:
      - *up
      - series: startable_requests_total{route="turned_away", status="400"}
        values: 0+100x51
      - series: startable_requests_total{route="turned_away", status="503"}
        values: 0+0x20 60+60x30
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableSheddingLoad", alertstate="firing", severity="critical"}
            value: 1

  - name: one job stops, while another goes on
    interval: 1m
    input_series:
      - *up
      - series: startable_job_last_run_timestamp_seconds{instance="a", name="clocks"}
        values: 0+60x20 1200+0x30
      - series: startable_job_last_run_timestamp_seconds{instance="a", name="subscription"}
        values: 0+60x51
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableJobStalled", alertstate="firing", severity="critical", instance="a", name="clocks"}
            value: 1

  - name: a Redis master loses its last replica, where one that never had any was no alarm
    interval: 1m
    input_series:
      - *up
      - series: startable_redis_awaited_replicas{instance="a", shard="0"}
        values: 2+0x10 1+0x9 0+0x30
      - series: startable_redis_awaited_replicas{instance="a", shard="32"}
        values: 0+0x51
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableRedisReplicaLost", alertstate="firing", severity="warning", shard="0"}
            value: 1

  - name: moves slow down
    interval: 1m
    input_series:
      - *up
      - series: startable_request_seconds_bucket{route="/v1/sessions/{id}/actions", le="0.25"}
        values: 0+600x20 12000+0x30
      - series: startable_request_seconds_bucket{route="/v1/sessions/{id}/actions", le="1.0"}
        values: 0+600x51
      - series: startable_request_seconds_bucket{route="/v1/sessions/{id}/actions", le="+Inf"}
        values: 0+600x51
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableSlowMoves", alertstate="firing", severity="warning"}
            value: 1

  - name: an event loop lags
    interval: 1m
    input_series:
      - *up
      - series: startable_event_loop_lag_seconds_bucket{instance="a", le="0.1"}
        values: 0+600x20 12000+0x30
      - series: startable_event_loop_lag_seconds_bucket{instance="a", le="0.25"}
        values: 0+600x51
      - series: startable_event_loop_lag_seconds_bucket{instance="a", le="+Inf"}
        values: 0+600x51
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableEventLoopLag", alertstate="firing", severity="warning", instance="a"}
            value: 1

  - name: the store slows down
    interval: 1m
    input_series:
      - *up
      - series: startable_store_seconds_bucket{le="0.1"}
        values: 0+600x20 12000+0x30
      - series: startable_store_seconds_bucket{le="0.25"}
        values: 0+600x51
      - series: startable_store_seconds_bucket{le="+Inf"}
        values: 0+600x51
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableSlowStore", alertstate="firing", severity="warning"}
            value: 1

  - name: clocks run late
    interval: 1m
    input_series:
      - *up
      - series: startable_clock_lag_seconds_bucket{le="10.0"}
        values: 0+600x20 12000+0x30
      - series: startable_clock_lag_seconds_bucket{le="60.0"}
        values: 0+600x51
      - series: startable_clock_lag_seconds_bucket{le="+Inf"}
        values: 0+600x51
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableClocksLate", alertstate="firing", severity="warning"}
            value: 1

  - name: many players time out, where a few idle ones were no alarm
    interval: 1m
    input_series:
      - *up
      - series: startable_moves_total{game="stella"}
        values: 0+2x20 140+100x30
      - series: startable_timeouts_total{game="stella"}
        values: 0+2x20 90+50x30
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableManyTimeouts", alertstate="firing", severity="warning"}
            value: 1

  - name: a webhook waits, and both replicas report it
    interval: 1m
    input_series:
      - *up
      - series: startable_webhook_oldest_undelivered_seconds{app="quiz", instance="a"}
        values: 400+0x20 460+60x30
      - series: startable_webhook_oldest_undelivered_seconds{app="quiz", instance="b"}
        values: 400+0x20 460+60x30
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableWebhooksStuck", alertstate="firing", severity="warning", app="quiz"}
            value: 1

  - name: webhooks are dropped
    interval: 1m
    input_series:
      - *up
      - series: startable_webhook_dropped_total{app="quiz"}
        values: 0+0x20 1+0x30
    promql_expr_test:
      - *quiet
      - expr: ALERTS{alertstate="firing"}
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="StartableWebhooksDropped", alertstate="firing", severity="warning", app="quiz"}
            value: 1
