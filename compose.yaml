# One machine, behind your own proxy with TLS. docs/run-it.md says what goes in .env.
name: oprit

services:
  oprit:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgres://oprit:${POSTGRES_PASSWORD}@postgres/oprit
      MEILI_URL: http://meilisearch:7700
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["data:/home/node/.oprit"]
    depends_on:
      postgres: { condition: service_healthy }
      meilisearch: { condition: service_started }
    stop_grace_period: 1m
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: oprit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, as the server that sets up a new volume listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "oprit"]
      interval: 5s
      retries: 12
    restart: unless-stopped

  meilisearch:
    image: getmeili/meilisearch:v1.5.1
    environment:
      MEILI_ENV: production
      MEILI_MASTER_KEY: ${MEILI_KEY:?Set it in .env}
      MEILI_NO_ANALYTICS: "true"
    volumes: ["meilisearch:/meili_data"]
    restart: unless-stopped

volumes:
  data:
  postgres:
  meilisearch:
