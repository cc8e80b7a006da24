# A server, bots that play on it, and Prometheus: docker compose -f docker/compose.yaml up --build
# It asks for no tokens, so its ports are published to this machine alone.
name: broadside

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-broadside: &broadside
  <<: *confined
  build:
    context: ..
    dockerfile: docker/Dockerfile

services:
  server:
    <<: *broadside
    environment:
      BROADSIDE_ACCESS_OPEN: "true"
      # Your browser does not arrive on loopback, and could not watch a match that has fog.
      BROADSIDE_ACCESS_SPECTATORS: anyone
      BROADSIDE_ADMIN_BIND: 0.0.0.0
      # Published ports do not arrive on loopback, where names are checked unasked.
      BROADSIDE_WEB_HOSTS: localhost
      BROADSIDE_ADMIN_HOSTS: server
      BROADSIDE_DATA_DIR: /var/lib/broadside
      BROADSIDE_RETENTION_GIGABYTES: "1"
      # To be sent each result:
      # BROADSIDE_RESULTS_URL: http://matchmaker:8080/results
    ports:
      - 127.0.0.1:7400:7400
      - 127.0.0.1:7401:7401
      - 127.0.0.1:7402:7402
    volumes:
      - data:/var/lib/broadside
    restart: unless-stopped
    stop_grace_period: 30s

  bots:
    <<: *broadside
    command: [bots, --connect, "server:7400", --clients, "24"]
    healthcheck:
      disable: true
    depends_on:
      server:
        condition: service_healthy

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - metrics:/prometheus

volumes:
  data:
  metrics:
