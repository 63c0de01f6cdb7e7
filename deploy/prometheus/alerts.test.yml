# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]

tests:
  - name: a busy, healthy stack with one dead replica raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="engine", instance="a"}', values: 1x40}
      - {series: 'up{job="engine", instance="b"}', values: 0x40}
      - {series: 'up{job="matchlog"}', values: 1x40}
      - {series: 'up{job="tournament"}', values: 1x40}
      - {series: 'up{job="worker"}', values: 1x40}
      - {series: 'showring_unhealthy{service="EngineService"}', values: 0x28 1 0x10}
      - {series: showring_tournaments_running, values: 1x40}
      - {series: showring_matches_recorded_total, values: 0+100x40}
      - {series: 'showring_rpcs_total{job="engine", code="OK"}', values: 0+100x40}
      - {series: 'showring_rpcs_total{job="engine", code="INVALID_ARGUMENT"}', values: 0+100x40}
      - {series: 'showring_rpcs_total{job="engine", code="UNAVAILABLE"}', values: 0+1x40}
      - {series: 'showring_batch_retries_total{fate="failed"}', values: 0+1x40}
      - {series: 'showring_matches_submitted_total{status="conflict"}', values: 3x40}
      - {series: 'showring_matches_submitted_total{status="stored"}', values: 0+100x40}
      - {series: 'showring_forfeits_total{reason="timeout"}', values: 0+10x40}
      - {series: 'showring_forfeits_total{reason="illegal"}', values: 0+80x40}
      - {series: 'showring_append_seconds_bucket{le="1"}', values: 0+99x40}
      - {series: 'showring_append_seconds_bucket{le="2.5"}', values: 0+100x40}
      - {series: 'showring_append_seconds_bucket{le="+Inf"}', values: 0+100x40}
      - {series: showring_rating_lag_matches, values: 500x40}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 30m, exp_samples: []}

  - name: a part is down whether it fails its scrapes or leaves DNS
    interval: 1m
    input_series:
      - {series: 'up{job="engine"}', values: 1x10}
      - {series: 'up{job="matchlog"}', values: 1 1 0x8}
      - {series: 'up{job="tournament"}', values: 1x10}
      - {series: 'up{job="worker"}', values: 1 1 stale}
    alert_rule_test:
      - {alertname: PartDown, eval_time: 3m}
      - alertname: PartDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: matchlog}
            exp_annotations: {summary: No matchlog container answers.}
          - exp_labels: {severity: critical, job: worker}
            exp_annotations: {summary: No worker container answers.}

  - name: a tournament stalls only after it has had time to record something
    interval: 1m
    input_series:
      - {series: showring_tournaments_running, values: 0x20 1x20}
      - {series: showring_matches_recorded_total, values: 7x40}
    alert_rule_test:
      - {alertname: TournamentsStalled, eval_time: 25m}
      - alertname: TournamentsStalled
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "A tournament is running, but no match is being recorded."}

  - name: the first conflict is seen, and so is a later one
    interval: 1m
    input_series:
      - {series: 'showring_matches_submitted_total{status="conflict"}', values: _x20 1x30 2x10}
    alert_rule_test:
      - alertname: MatchConflict
        eval_time: 22m
        exp_alerts: &conflict
          - exp_labels: {severity: info}
            exp_annotations:
              summary: A match was submitted again with different moves. The first record stands.
      - {alertname: MatchConflict, eval_time: 45m}
      - {alertname: MatchConflict, eval_time: 55m, exp_alerts: *conflict}

  - name: each lasting fault raises its alert
    interval: 1m
    input_series:
      - {series: 'showring_unhealthy{service="MatchLogService"}', values: 1x30}
      - {series: 'showring_rpcs_total{job="engine", method="Health/Check", code="OK"}', values: 0+900x30}
      - {series: 'showring_rpcs_total{job="engine", code="OK"}', values: 0+90x30}
      - {series: 'showring_rpcs_total{job="engine", code="UNAVAILABLE"}', values: 0+10x30}
      - {series: 'showring_batch_retries_total{fate="failed"}', values: 0+5x30}
      - {series: showring_matches_recorded_total, values: 0+100x30}
      - {series: 'showring_forfeits_total{reason="timeout"}', values: 0+30x30}
      - {series: 'showring_append_seconds_bucket{le="1"}', values: 0+50x30}
      - {series: 'showring_append_seconds_bucket{le="2.5"}', values: 0+100x30}
      - {series: 'showring_append_seconds_bucket{le="+Inf"}', values: 0+100x30}
      - {series: showring_rating_lag_matches, values: 20000x30}
    alert_rule_test:
      - alertname: ServiceUnhealthy
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, service: MatchLogService}
            exp_annotations: {summary: MatchLogService cannot reach what it depends on.}
      - alertname: RpcsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, job: engine}
            exp_annotations: {summary: Over 5% of calls to engine fail through no fault of the caller.}
      - alertname: BatchesRetried
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Batches keep coming back unplayed.}
      - alertname: BotsTimingOut
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over a quarter of matches have a bot that is too slow or does not start.}
      - alertname: AppendsSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The database takes over a second to store a batch.}
      - alertname: RatingsBehind
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The stored Elo ladders are over 10,000 matches behind the log."}
