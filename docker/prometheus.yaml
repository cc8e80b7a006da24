global:
  scrape_interval: 5s

scrape_configs:
  - job_name: broadside
    static_configs:
      - targets: ["server:7402"]
