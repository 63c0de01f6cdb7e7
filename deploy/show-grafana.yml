# Publishes Grafana to this machine alone.
services:
  grafana:
    ports: ["127.0.0.1:3000:3000"]
