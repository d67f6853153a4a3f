# Copy env.example to .env in this folder, fill it in, and then: docker compose up -d --build
name: rentparty

x-app: &app
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    RENTPARTY_URL: ${RENTPARTY_URL:?set it in .env}
    DATABASE_URL: postgres://rentparty:${POSTGRES_PASSWORD:?set it in .env}@postgres/rentparty
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis/0
    RENTPARTY_TRUSTED_PROXIES: 172.29.81.0/24
  # The keys are made here on first start, so every container has the same ones.
  volumes:
    - data:/data
  networks: [back]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *app
    command: serve --only web --host 0.0.0.0 --metrics 0.0.0.0:9100
    networks: [front, back]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      start_period: 60s

  worker:
    <<: *app
    command: serve --only worker --metrics 0.0.0.0:9100

  beat:
    <<: *app
    command: serve --only beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rentparty
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    # Each web process takes up to 25.
    command: postgres -c max_connections=200
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rentparty]
      interval: 5s
      retries: 20

  # It holds nothing that cannot be lost, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 20

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      RENTPARTY_URL: ${RENTPARTY_URL:?set it in .env}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks: [edge, front]

networks:
  # Without IPv6 here, Docker relays IPv6 players from one address, and they share a rate limit.
  edge:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd6b:1c52:90e7:81::/64
  # Only Caddy and the web processes are on it, so its addresses can be trusted as proxies.
  front:
    ipam:
      config:
        - subnet: 172.29.81.0/24
  back:

volumes:
  data:
  postgres:
  caddy:
