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
