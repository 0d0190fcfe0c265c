# The site on one machine: a TLS proxy, the server and PostgreSQL. See docs/install.md.
x-service: &service
  restart: unless-stopped
  security_opt: ['no-new-privileges:true']
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: '5' }

services:
  proxy:
    <<: *service
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in .env to the name that learners open}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    # IPv4 only: Docker would relay IPv6 visitors from one address of its own, and limits go by address.
    ports: ['0.0.0.0:80:80', '0.0.0.0:443:443', '0.0.0.0:443:443/udp']
    networks:
      front:
        ipv4_address: ${FRONT_NETWORK:-172.30.57}.2
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    read_only: true
    tmpfs: [/config]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    healthcheck:
      # Caddy's admin endpoint, which listens only inside this container.
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:2019/config/']
      interval: 15s
      timeout: 5s

  server:
    <<: *service
    build:
      context: ..
      dockerfile: infra/Dockerfile
    env_file: .env
    environment:
      DATABASE_URL: postgresql://tfgarden:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database:5432/tfgarden
      TFGARDEN_URL: https://${DOMAIN}
      TFGARDEN_TRUST_PROXY: ${FRONT_NETWORK:-172.30.57}.2
      TFGARDEN_METRICS_PORT: '9464'
    networks:
      front:
        # Fixed too, so that the server never takes the proxy's address by starting first.
        ipv4_address: ${FRONT_NETWORK:-172.30.57}.3
      back: {}
    volumes:
      # Whoever holds this socket is root on the host. See docs/security.md.
      - ${DOCKER_SOCKET:-/var/run/docker.sock}:/var/run/docker.sock
      - server:/data
    group_add: ['${DOCKER_GID:?Set DOCKER_GID in .env to the group of the Docker socket}']
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    # When memory or cores run short, the sandboxes give way.
    oom_score_adj: -500
    cpu_shares: 4096
    # Time to save every learner's work.
    stop_grace_period: 5m
    depends_on:
      database: { condition: service_healthy }

  database:
    <<: *service
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: tfgarden
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    networks: [back]
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 128m
    oom_score_adj: -500
    cpu_shares: 4096
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on a socket file.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, tfgarden]
      interval: 5s
      timeout: 5s
      start_period: 1m

networks:
  front:
    ipam:
      config:
        - subnet: ${FRONT_NETWORK:-172.30.57}.0/24
  back:
    internal: true

volumes:
  certificates:
  database:
  server:
