global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Docker's DNS gives an address for each replica, so scaling needs no change here.
scrape_configs:
  - job_name: engine
    dns_sd_configs: [{names: [engine], type: A, port: 7462}]
  - job_name: matchlog
    dns_sd_configs: [{names: [matchlog], type: A, port: 7462}]
  - job_name: tournament
    dns_sd_configs: [{names: [tournament], type: A, port: 7462}]
  - job_name: worker
    dns_sd_configs: [{names: [worker], type: A, port: 7462}]
