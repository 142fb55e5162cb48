# The team stack. Run `sh deploy/init-env.sh` once, then `docker compose up`. See docs/operations.md.

x-service: &service
  restart: unless-stopped
  security_opt: ['no-new-privileges:true']
  logging:
    driver: local

x-checks: &checks
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

x-plugins: &plugins ./plugins:/app/plugins:ro

# What every World Interface process gets. A name without a value takes it from .env; none of those is a secret.
x-settings: &settings
  DATABASE_URL: postgres://world:${POSTGRES_PASSWORD:?run sh deploy/init-env.sh}@postgres:5432/world
  REDIS_URL: redis://:${REDIS_PASSWORD:?run sh deploy/init-env.sh}@redis:6379
  WORLD_DATA_DIR: /data
  LOG_LEVEL:
  PREPROCESSOR:
  SHELL_ALLOW_HOSTS:
  SHELL_CONCURRENCY:
  SHELL_FILE_MB:
  SHELL_JOB_SECONDS:
  SHELL_MAX_COMMANDS:
  SHELL_MAX_PROCESSES:
  SHELL_MEMORY_MB:
  SHELL_NETWORK:
  SHELL_SANDBOX: ${SHELL_SANDBOX:-auto}
  SHELL_SHARE_HOURS:
  SHELL_TIMEOUT_SECONDS:
  SHELL_WORKSPACE_MB:
  WEB_ALLOW_HOSTS:
  WORLD_AUDIT_DAYS:
  WORLD_BODIES_MB:
  WORLD_CONCURRENCY:
  WORLD_DRAIN_SECONDS:
  WORLD_MAX_AGENTS:
  WORLD_MAX_IN_FLIGHT:
  WORLD_MOTD:
  WORLD_PLUGINS:
  WORLD_PRICES:
  WORLD_PUBLIC_URL:
  WORLD_QUEUE_DEPTH:
  WORLD_RATE_LIMITS:
  WORLD_RUN_DAYS:
  WORLD_STEPS_PER_KEY:
  WORLD_STORAGE_MB:
  WORLD_WAIT_SECONDS:
  WORLD_WIDGETS:
  WORLD_WORKER_CONCURRENCY:

x-world: &world
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  # Longer than WORLD_DRAIN_SECONDS.
  stop_grace_period: 140s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-worker-check: &worker-check
  <<: *checks
  test: [CMD, curl, -fsS, 'http://127.0.0.1:3001/readyz']

services:
  proxy:
    <<: *service
    image: nginx:stable-alpine
    # As many open files as the engine allows; a fixed number above that would stop the start. Node does this by itself.
    entrypoint: [sh, -c, 'ulimit -n "$$(ulimit -Hn)"; exec "$$@"', sh]
    command: [nginx, -e, stderr, -c, /etc/world/nginx.conf]
    user: nginx
    cap_drop: [ALL]
    read_only: true
    tmpfs: [/tmp]
    volumes: ['./deploy/nginx.conf:/etc/world/nginx.conf:ro']
    # HOST must be an IP address. deploy/init-env.sh mends `localhost`.
    ports: ['${HOST:-127.0.0.1}:${PORT:-3000}:8080']
    networks: [edge]
    depends_on:
      gateway: { condition: service_healthy }
    healthcheck:
      <<: *checks
      test: [CMD, curl, -fsS, 'http://127.0.0.1:8080/healthz']
    stop_grace_period: 140s
    mem_limit: 512m
    pids_limit: 64

  gateway:
    <<: *world
    command: [world, serve]
    environment:
      <<: *settings
      HOST: 0.0.0.0
      PORT: '3000'
      WORLD_PUBLISHED_AT: ${HOST:-127.0.0.1}:${PORT:-3000}
      WORLD_INTERFACE_KEY: ${WORLD_INTERFACE_KEY:?run sh deploy/init-env.sh}
      WORLD_ADMIN_KEY: ${WORLD_ADMIN_KEY:?run sh deploy/init-env.sh}
    volumes: [*plugins]
    networks: [edge, data]
    healthcheck:
      <<: *checks
      test: [CMD, curl, -fsS, 'http://127.0.0.1:3000/readyz']
    deploy:
      replicas: 2
    mem_limit: 1g
    pids_limit: 128

  worker:
    <<: *world
    # The browser's queues are named in full, so that a plugin or an MCP server called `browser` stays with its keys.
    command: [world, worker, --except, 'shell,browser.tabs,browser.render']
    # The only service that gets all of .env: the vendors' keys, and whatever plugins and MCP servers read.
    env_file:
      - { path: .env, required: false }
    environment:
      <<: *settings
      WORLD_WORKER_PORT: '3001'
      WORLD_MCP_CONFIG: /app/mcp.json
      WORLD_INTERFACE_KEY: ''
      WORLD_ADMIN_KEY: ''
    volumes:
      - *plugins
      - type: bind
        source: ${WORLD_MCP_CONFIG:-./deploy/mcp.json}
        target: /app/mcp.json
        read_only: true
    networks: [data, outside, browser]
    # For a model or another server on the machine itself.
    extra_hosts: ['host.docker.internal:host-gateway']
    healthcheck: *worker-check
    deploy:
      replicas: 2
    mem_limit: 2g
    pids_limit: 512

  shell-worker:
    <<: *world
    build:
      context: .
      target: shell
      args: [SHELL_PACKAGES]
    command: [world, worker, --queues, shell]
    # What bubblewrap needs. deploy/virtual.yml takes it back.
    security_opt:
      - no-new-privileges:true
      - seccomp=./deploy/seccomp.json
      # Docker's AppArmor profile forbids every mount, and its masked paths forbid a fresh /proc.
      - apparmor=unconfined
      - systempaths=unconfined
    environment:
      <<: *settings
      WORLD_WORKER_PORT: '3001'
      # deploy/shell-network.yml adds a route.
      SHELL_WORKER_ROUTE: none
    volumes: [*plugins, 'workspaces:/data']
    networks: [data]
    healthcheck: *worker-check
    mem_limit: 4g
    pids_limit: 2048

  browser-worker:
    <<: *world
    build:
      context: .
      target: browser
    command: [world, worker, --queues, 'browser.tabs,browser.render']
    security_opt:
      - no-new-privileges:true
      # What Chromium's own sandbox needs.
      - seccomp=./deploy/seccomp-browser.json
    environment:
      <<: *settings
      WORLD_WORKER_PORT: '3001'
      BROWSER_IDLE_SECONDS:
      BROWSER_MAX_TABS:
      BROWSER_MEMORY_MB:
      BROWSER_PATH:
      BROWSER_TIMEOUT_SECONDS:
      WEB_MAX_MEGABYTES:
      WEB_TIMEOUT_SECONDS:
    volumes: [*plugins]
    networks: [data, outside]
    # For a site on the machine itself, once it is in WEB_ALLOW_HOSTS.
    extra_hosts: ['host.docker.internal:host-gateway']
    healthcheck: *worker-check
    # For 16 tabs and 4 renderings of 250 MB, and one more page at its limit. Each thread counts as a process.
    mem_limit: 6g
    pids_limit: 4096

  redis:
    <<: *service
    image: redis:8-alpine
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?run sh deploy/init-env.sh}
      - --appendonly
      - 'yes'
      - --maxmemory
      - 512mb
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run sh deploy/init-env.sh}
    volumes: ['redis:/data']
    networks: [data]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, 'redis-cli -p 6379 ping | grep -q PONG']
    # Twice maxmemory: rewriting the append-only file forks the process.
    mem_limit: 1g
    pids_limit: 64

  postgres:
    <<: *service
    image: postgres:17-alpine
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: world
      POSTGRES_DB: world
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run sh deploy/init-env.sh}
    volumes: ['postgres:/var/lib/postgresql/data']
    networks: [data]
    healthcheck:
      <<: *checks
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, '5432', -U, world]
    shm_size: 256m
    mem_limit: 2g
    pids_limit: 512

  searxng:
    <<: *service
    profiles: [searxng]
    image: searxng/searxng
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?run sh deploy/init-env.sh}
    volumes: ['./deploy/searxng.yml:/etc/searxng/settings.yml:ro']
    networks: [outside]
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, --spider, 'http://127.0.0.1:8080/healthz']
    mem_limit: 512m
    pids_limit: 256

  browserless:
    <<: *service
    profiles: [browserless]
    image: ghcr.io/browserless/chromium
    environment:
      TOKEN: ${BROWSERLESS_SECRET:?run sh deploy/init-env.sh}
    networks: [browser]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, 'curl -fsS "http://127.0.0.1:3000/active?token=$$TOKEN"']
    shm_size: 1g
    mem_limit: 2g
    pids_limit: 1024

networks:
  edge:
  data:
    internal: true
  outside:
  # Pages run their scripts here. The only neighbours are workers, which listen on loopback alone.
  browser:

volumes:
  postgres:
  redis:
  workspaces:
