# docker compose -f docker-compose.cluster.yml up
name: tttd-cluster

x-node: &node
  build: .
  environment:
    TTTD_DATABASE_URL: postgres://tttd:${POSTGRES_PASSWORD:?choose a password of letters and digits}@postgres/tttd?sslmode=disable
    TTTD_PUBLIC_URL: ${TTTD_PUBLIC_URL:-}
    # Only the balancer is published, so whatever else connects is on the private network.
    TTTD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres:
      condition: service_healthy
  read_only: true
  restart: unless-stopped

services:
  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: tttd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password of letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "tttd"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  node1: *node
  node2: *node
  node3: *node

  balancer:
    image: haproxy:3.0-alpine
    ports:
      - "8080:8080"
    volumes:
      - ./docs/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on: [node1, node2, node3]
    restart: unless-stopped

volumes:
  postgres:
