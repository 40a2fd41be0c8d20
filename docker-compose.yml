# Postgres, the API and the worker, behind one port. See docs/operations.md.
#   printf 'ASKANCE_KEY=%s\nPOSTGRES_PASSWORD=%s\n' $(openssl rand -hex 32) $(openssl rand -hex 32) > .env
#   docker compose up -d --build --scale api=2 --scale worker=2
name: askance

x-askance: &askance
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    ASKANCE_DATABASE_URL: postgresql://askance@postgres/askance
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env to a long random text}
    ASKANCE_KEY: ${ASKANCE_KEY:?set ASKANCE_KEY in .env to a long random text}
    ASKANCE_PUBLIC_URL: ${ASKANCE_PUBLIC_URL:-http://localhost:${ASKANCE_PORT:-8000}}
    ASKANCE_ALLOW_PRIVATE_WEBHOOKS: ${ASKANCE_ALLOW_PRIVATE_WEBHOOKS:-}
    ASKANCE_CACHE_MEGABYTES: ${ASKANCE_CACHE_MEGABYTES:-}
    ASKANCE_CORS_ORIGINS: ${ASKANCE_CORS_ORIGINS:-}
    ASKANCE_EMBEDDING_THREADS: ${ASKANCE_EMBEDDING_THREADS:-}
    ASKANCE_LOG_REQUESTS: ${ASKANCE_LOG_REQUESTS:-}
    ASKANCE_PLUGINS: ${ASKANCE_PLUGINS:-} # Files that you mount: see docs/extending.md.

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: askance
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env to a long random text}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens on a socket file only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, askance]
      interval: 5s
      start_period: 60s

  # Its health check is the image's: GET /ready.
  api:
    <<: *askance
    command: [serve, --host, 0.0.0.0, --no-worker]
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *askance
    command: [worker, --url, "http://proxy:8080"]
    healthcheck: { disable: true } # It serves nothing. Another worker takes over from a silent one.
    depends_on:
      proxy: { condition: service_healthy }

  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:${ASKANCE_PORT:-8000}:8080"]
    configs: [{ source: proxy, target: /etc/nginx/conf.d/default.conf }]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/ready"]
      interval: 5s
    depends_on:
      api: { condition: service_healthy }

configs:
  proxy:
    content: |
      upstream api {
        zone api 64k;
        resolver 127.0.0.11 valid=5s;  # Docker's DNS, which lists every replica
        server api:8000 resolve;
        keepalive 64;
      }
      server {
        listen 8080;
        access_log off;
        client_max_body_size 0;  # Askance checks the key and the size before it reads a body
        location = /metrics { return 404; }
        location / {
          proxy_pass http://api;
          proxy_http_version 1.1;
          proxy_set_header Connection "";
          proxy_set_header Host $$http_host;
          proxy_request_buffering off;
          proxy_connect_timeout 2s;
          proxy_read_timeout 600s;
        }
      }

volumes:
  postgres:
