# Two processes on the ports that nginx.conf expects, with PostgreSQL and Redis.
# Put DDZ_PUBLIC_URL and POSTGRES_PASSWORD (letters and digits) in a file named .env beside this.
name: ddz

x-site: &site
  build:
    context: ../..
    dockerfile: docs/deploy/Dockerfile
  restart: unless-stopped
  environment:
    DDZ_PUBLIC_URL: ${DDZ_PUBLIC_URL:?}
    DDZ_METRICS_TOKEN: ${DDZ_METRICS_TOKEN:-}
    DDZ_TIME_ZONE: ${DDZ_TIME_ZONE:-}
    DATABASE_URL: postgresql://ddz:${POSTGRES_PASSWORD:?}@postgres/ddz
    REDIS_URL: redis://redis/0
  volumes:
    - site:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  site1:
    <<: *site
    ports: ["127.0.0.1:8001:8000"]
  site2:
    <<: *site
    ports: ["127.0.0.1:8002:8000"]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ddz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "ddz"]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  site:
  postgres:
