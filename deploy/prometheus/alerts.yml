groups:
  - name: showring
    rules:
      # A stopped container leaves DNS, so its `up` goes missing rather than to 0.
      - alert: PartDown
        expr: >
          absent(up{job="engine"}) or absent(up{job="matchlog"})
          or absent(up{job="tournament"}) or absent(up{job="worker"})
          or max by (job) (up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No {{ $labels.job }} container answers."

      - alert: ServiceUnhealthy
        expr: max by (service) (showring_unhealthy) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.service }} cannot reach what it depends on."

      - alert: TournamentsStalled
        expr: max(showring_tournaments_running) > 0 and sum(increase(showring_matches_recorded_total[10m])) == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: A tournament is running, but no match is being recorded.

      - alert: RpcsFailing
        expr: >
          sum by (job) (rate(showring_rpcs_total{code=~"INTERNAL|UNKNOWN|UNAVAILABLE"}[5m]))
          / sum by (job) (rate(showring_rpcs_total{method!~"Health/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of calls to {{ $labels.job }} fail through no fault of the caller."

      - alert: BatchesRetried
        expr: sum(increase(showring_batch_retries_total[10m])) > 20
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Batches keep coming back unplayed.

      # The second half catches a counter's first sample, which `increase` cannot see.
      - alert: MatchConflict
        expr: >
          sum(increase(showring_matches_submitted_total{status="conflict"}[15m])) > 0
          or sum(showring_matches_submitted_total{status="conflict"}
          unless showring_matches_submitted_total offset 15m) > 0
        labels: {severity: info}
        annotations:
          summary: A match was submitted again with different moves. The first record stands.

      - alert: BotsTimingOut
        expr: >
          sum(rate(showring_forfeits_total{reason=~"timeout|startup"}[10m]))
          / sum(rate(showring_matches_recorded_total[10m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of matches have a bot that is too slow or does not start.

      - alert: AppendsSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(showring_append_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The database takes over a second to store a batch.

      - alert: RatingsBehind
        expr: max(showring_rating_lag_matches) > 10000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The stored Elo ladders are over 10,000 matches behind the log.
