# One node:                 docker compose up -d
# Two nodes behind a proxy: docker compose up -d proxy

x-node: &node
  profiles: [nodes]
  build: .
  # Only the proxy and the other node can reach it, so its network is trusted to name clients.
  environment:
    SOLRACE_REDIS: redis://redis:6379/0
    SOLRACE_PUBLIC_URL: ${SOLRACE_PUBLIC_URL:-}
    SOLRACE_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped

services:
  solrace:
    build: .
    ports:
      - "${SOLRACE_PORT:-8052}:8052"
    environment:
      SOLRACE_REDIS: redis://redis:6379/0
      SOLRACE_PUBLIC_URL: ${SOLRACE_PUBLIC_URL:-}
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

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
    ports:
      - "${SOLRACE_PORT:-8052}:8052"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
    depends_on:
      node-1:
        condition: service_healthy
      node-2:
        condition: service_healthy
    restart: unless-stopped

  # No port is published: only the server can reach it.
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
