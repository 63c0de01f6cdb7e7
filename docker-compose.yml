# Showring as separate services. Fill in .env from .env.example; docs/compose.md has the rest.

x-container: &container
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 20m, max-file: "5"}

x-showring: &showring
  <<: *container
  build: {context: ., dockerfile: deploy/Dockerfile}
  init: true
  read_only: true
  tmpfs: ["/tmp:exec,size=1g"]
  cap_drop: [ALL]
  stop_grace_period: 15s

x-timing: &timing
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 60s

# Docker gives containers its client's proxy, which cannot reach their network.
x-direct: &direct
  no_grpc_proxy: engine,gateway,matchlog,tournament

x-settings: &settings
  <<: *direct
  SHOWRING_HOST: 0.0.0.0
  SHOWRING_METRICS_PORT: "7462"
  SHOWRING_LOG_LEVEL: ${SHOWRING_LOG_LEVEL:-info}

x-service-token: &service-token
  SHOWRING_SERVICE_TOKEN: ${SHOWRING_SERVICE_TOKEN:?set it in .env}

x-engine-token: &engine-token
  SHOWRING_ENGINE_TOKEN: ${SHOWRING_ENGINE_TOKEN:?set it in .env}

x-redis: &redis
  SHOWRING_REDIS: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0

x-server: &server
  <<: [*settings, *service-token]
  SHOWRING_PORT: "7460"
  SHOWRING_OPERATOR_TOKEN: ${SHOWRING_OPERATOR_TOKEN:?set it in .env}
  SHOWRING_PLAYER_TOKEN: ${SHOWRING_PLAYER_TOKEN:-}
  SHOWRING_READER_TOKEN: ${SHOWRING_READER_TOKEN:-}
  SHOWRING_PAGES_TOKEN: ${PAGES_TOKEN:?set it in .env}
  SHOWRING_ELO_K: ${SHOWRING_ELO_K:-}
  SHOWRING_RATE_LIVE: ${SHOWRING_RATE_LIVE:-false}

services:
  gateway:
    <<: *container
    image: nginx:1.30-alpine
    command: [nginx, -c, /etc/showring/nginx.conf]
    ports: ["${GATEWAY_HOST:-127.0.0.1}:${GATEWAY_PORT:-7460}:7460"]
    volumes:
      - ./deploy/gateway/nginx.conf:/etc/showring/nginx.conf:ro
      - ./deploy/gateway/plain.conf:/etc/showring/listen.conf:ro
    # It opens a connection for each call, and would run out of ports under load.
    sysctls: {net.ipv4.tcp_tw_reuse: 1}
    stop_signal: SIGQUIT
    stop_grace_period: 15s
    healthcheck:
      <<: *timing
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:7471/"]

  engine:
    <<: *showring
    command: [showring, serve, engine]
    deploy:
      replicas: ${ENGINE_REPLICAS:-2}
    environment:
      <<: [*server, *engine-token]
      SHOWRING_LOG_SERVER: matchlog:7460
    depends_on:
      matchlog: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD, python, /opt/health.py, showring.v1.EngineService]

  matchlog:
    <<: *showring
    command: [showring, serve, matchlog]
    environment:
      <<: [*server, *engine-token]
      SHOWRING_DATABASE: postgresql://showring@postgres:5432/showring
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    networks: [default, database]
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD, python, /opt/health.py, showring.v1.MatchLogService]

  tournament:
    <<: *showring
    command: [showring, serve, tournament]
    environment:
      <<: [*server, *redis]
      SHOWRING_LOG_SERVER: matchlog:7460
      SHOWRING_GATEWAY_ENGINE: engine:7460
      SHOWRING_PUBLIC_URL: ${SHOWRING_PUBLIC_URL:-}
    depends_on:
      matchlog: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD, python, /opt/health.py, showring.v1.TournamentService]

  worker:
    <<: *showring
    command: [showring, worker]
    deploy:
      replicas: ${WORKER_REPLICAS:-1}
    environment:
      <<: [*settings, *service-token, *redis]
      SHOWRING_SERVER: gateway:7470
      SHOWRING_LOG_SERVER: matchlog:7460
      SHOWRING_BOTS: /bots
      SHOWRING_WORKERS: ${SHOWRING_WORKERS:-}
      SHOWRING_SANDBOX: ${SHOWRING_SANDBOX:-}
    volumes: ["${BOTS_FOLDER:-./bots}:/bots:ro"]
    # Time to finish the batches in hand. One that is cut short is played again.
    stop_grace_period: 60s
    depends_on:
      engine: {condition: service_healthy}
      gateway: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD, python, /opt/health.py, worker]

  web:
    <<: *showring
    command: [showring, web]
    ports: ["${PAGES_HOST:-127.0.0.1}:${PAGES_PORT:-7461}:7461"]
    environment:
      <<: *direct
      SHOWRING_HOST: 0.0.0.0
      SHOWRING_WEB_PORT: "7461"
      SHOWRING_SERVER: gateway:7470
      SHOWRING_TOKEN: ${PAGES_TOKEN:?set it in .env}
      SHOWRING_PLAY: ${SHOWRING_PLAY:-false}
      SHOWRING_CORS: ${SHOWRING_CORS:-}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1,::1}
      SHOWRING_PUBLIC_URL: ${SHOWRING_PUBLIC_URL:-}
      SHOWRING_LOG_LEVEL: ${SHOWRING_LOG_LEVEL:-info}
    depends_on:
      gateway: {condition: service_healthy}
      tournament: {condition: service_healthy}
    healthcheck:
      <<: *timing
      test: [CMD, python, /opt/health.py, web]

  # It keeps nothing on disk, because all that it holds is rebuilt from the log.
  redis:
    <<: *container
    image: redis:7.4-alpine
    # Once started, Redis takes its arguments out of the list of processes.
    command: [redis-server, --bind, 0.0.0.0, --port, "6379", --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      <<: *timing
      test: [CMD, redis-cli, -h, 127.0.0.1, -p, "6379", ping]

  postgres:
    <<: *container
    image: postgres:17-alpine
    command: [postgres, -h, 0.0.0.0, -p, "5432"]
    environment:
      POSTGRES_USER: showring
      POSTGRES_DB: showring
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    networks: [database]
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256m
    stop_signal: SIGINT
    stop_grace_period: 60s
    healthcheck:
      <<: *timing
      # Over TCP, which the server that runs during the first set-up does not answer.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -p, "5432", -U, showring]

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=120d
      - --web.listen-address=0.0.0.0:9090
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    stop_grace_period: 30s
    healthcheck:
      <<: *timing
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *container
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in .env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/showring.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      NO_PROXY: prometheus
    volumes: ["./deploy/grafana:/etc/grafana/provisioning:ro", "grafana:/var/lib/grafana"]
    healthcheck:
      <<: *timing
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

networks:
  database: {internal: true}

volumes:
  postgres:
  prometheus:
  grafana:
