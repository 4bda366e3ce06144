# One node, on port 8052:                 docker compose up -d
# Two nodes behind a proxy, on port 8080: docker compose up -d proxy

# A variable without a value is passed on if it is set in the shell or in .env.
x-settings: &settings
  SOLRACE_REDIS: redis://redis:6379/0
  SOLRACE_PUBLIC_URL:
  SOLRACE_PROXY:
  SOLRACE_ROOM_PASSWORD:
  SOLRACE_LIMIT:
  SOLRACE_KEEP:
  SOLRACE_POOL:
  SOLRACE_WEBHOOK_ALLOW:
  SOLRACE_ADMIN_TOKEN:
  SOLRACE_METRICS_TOKEN:
  SOLRACE_LOG_FORMAT:

x-server: &server
  build: .
  environment: *settings
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped

x-node: &node
  <<: *server
  profiles: [nodes]
  environment:
    <<: *settings
    # No port is published, so the private network is trusted to name clients.
    SOLRACE_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

services:
  solrace:
    <<: *server
    ports:
      - "${SOLRACE_PORT:-8052}:8052"

  node-1:
    <<: *node
    command: solrace serve --advertise ws://node-1:8052

  node-2:
    <<: *node
    command: solrace serve --advertise ws://node-2:8052

  proxy:
    profiles: [nodes]
    image: caddy:2-alpine
    user: nobody
    environment:
      XDG_CONFIG_HOME: /tmp
      XDG_DATA_HOME: /tmp
    # Not the port of `solrace`, which `--profile nodes up` starts as well.
    ports:
      - "${SOLRACE_BALANCER_PORT:-8080}:8052"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
    depends_on:
      node-1:
        condition: service_healthy
      node-2:
        condition: service_healthy
    restart: unless-stopped

  # No port is published: only the servers can reach it.
  redis:
    image: redis:7.4-alpine
    user: redis
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis-data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      retries: 12
    restart: unless-stopped

volumes:
  redis-data:
