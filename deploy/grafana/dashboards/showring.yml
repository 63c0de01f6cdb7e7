apiVersion: 1
providers:
  - name: Showring
    type: file
    options: {path: /etc/grafana/provisioning/dashboards}
