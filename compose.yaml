# Validated, but never run: see docs/operations.md.
name: mitjul

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-mitjul: &mitjul
  <<: *confined
  build: .
  init: true
  stop_grace_period: 30s
  # Not on vllm: the web app works without it, and runs wait for it.
  depends_on:
    postgres:
      condition: service_healthy
  env_file:
    - path: .env
      required: false
  environment:
    HOST: 0.0.0.0
    PORT: "3000"
    MITJUL_DATA_DIR: /data
    DATABASE_URL: postgres://mitjul:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@postgres/mitjul
    LLM_BASE_URL: http://vllm:8000/v1
    LLM_API_KEY: ${LLM_API_KEY:?set it in .env}
    PUBLIC_URL: ${PUBLIC_URL:-http://127.0.0.1:${PORT:-3000}}

services:
  web:
    <<: *mitjul
    ports: ["127.0.0.1:${PORT:-3000}:3000"]
    volumes: ["data:/data", "backups:/backups"]

  worker:
    <<: *mitjul
    command: [worker]
    # It erases expired cycles, and records that in the data directory.
    volumes: ["data:/data"]
    # A worker has no port to probe. If it dies it is restarted, and its jobs are requeued.
    healthcheck:
      disable: true

  postgres:
    <<: *confined
    image: postgres:18
    user: postgres
    shm_size: 1gb
    # A failed statement and its detail would put applicants' text in the log.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: mitjul
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mitjul]
      interval: 5s
      start_period: 1m

  vllm:
    <<: *confined
    image: vllm/vllm-openai:v0.36.0
    user: "2000:0"
    shm_size: 16gb
    # GPT-OSS needs the retention flag. With it, vLLM does not start a model that has no sliding-window layers.
    entrypoint:
      - sh
      - -c
      - 'case "$$1" in *gpt-oss*) set -- "$$@" --prefix-cache-retention-interval=128;; esac; exec vllm serve "$$@"'
      - sh
    command:
      - ${VLLM_MODEL:-openai/gpt-oss-20b}
      - --enable-prefix-caching
      - --enable-prompt-tokens-details
    environment:
      HOME: /home/vllm
      VLLM_API_KEY: ${LLM_API_KEY:?set it in .env}
      VLLM_NO_USAGE_STATS: "1"
    volumes: ["models:/home/vllm"]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
      interval: 30s
      # The first start downloads the model.
      start_period: 60m

volumes:
  data:
  backups:
  postgres:
  models:
