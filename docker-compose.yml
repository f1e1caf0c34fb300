# nginx, in front of API replicas, in front of Redis. See docs/operations.md.
name: startable

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536 # each stream is an open file
  logging:
    driver: local # rotates, unlike the default

x-health-timing: &health-timing
  interval: 5s
  timeout: 4s
  retries: 3
  start_period: 60s

services:
  proxy:
    <<: *confined
    build: { context: ., target: proxy }
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/startable/nginx.conf, -g, daemon off;]
    ports: ["${PROXY_ADDRESS:-127.0.0.1:8000}:8080"]
    networks: [front]
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      <<: *health-timing
      # `-Y off` makes wget ignore http_proxy.
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8080/readyz"]
    restart: unless-stopped

  api:
    <<: *confined
    build: { context: ., target: service }
    deploy: { replicas: 2 }
    environment:
      STARTABLE_REDIS_URL: ${EXTERNAL_REDIS_URL:-redis://redis:6379}
      # Requests come only through the proxy, which writes X-Forwarded-For itself.
      STARTABLE_TRUSTED_PROXIES: "*"
      STARTABLE_DECKS: ${STARTABLE_DECKS:+/decks} # where your folder is mounted below
      # These come from the shell or from .env, if they are set there.
      STARTABLE_API_KEYS:
      STARTABLE_APPS:
      STARTABLE_CORS_ORIGINS:
      STARTABLE_CREATES_PER_MINUTE:
      STARTABLE_LOG_LEVEL:
      STARTABLE_MAX_STREAMS:
      STARTABLE_REDIS_ALLOW_LOSS:
      STARTABLE_REDIS_PASSWORD:
      STARTABLE_REDIS_WAIT_REPLICAS:
      STARTABLE_SESSION_TTL_SECONDS:
      STARTABLE_WEBHOOK_PROXY:
      STARTABLE_WORKERS:
    volumes:
      - type: bind
        source: ${STARTABLE_DECKS:-/dev/null}
        target: /decks
        read_only: true
      - type: bind # the certificate of an external Redis's private CA, if it has one
        source: ${REDIS_CA_FILE:-/dev/null}
        target: /etc/startable/redis-ca.pem
        read_only: true
    networks: [front, store]
    depends_on:
      check-env: { condition: service_completed_successfully }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *health-timing
      test: # the image has no curl, and Python would take a tenth of a second to start
        - CMD
        - bash
        - -ec
        - |
          exec 3<> /dev/tcp/127.0.0.1/8000
          printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3
          grep -q '^HTTP/1.1 200' <&3
    restart: unless-stopped

  # This fails on a misspelt setting. It alone sees all of .env, so it has no network.
  check-env:
    <<: *confined
    build: { context: ., target: check-env }
    env_file: [{ path: "${COMPOSE_ENV_FILES:-.env}", required: false }]
    network_mode: none

  redis:
    <<: *confined
    build: { context: ., target: redis }
    user: redis
    command: [redis-server, /etc/startable/redis.conf]
    volumes: ["sessions:/data"]
    networks: [store]
    healthcheck:
      <<: *health-timing
      test: [CMD, redis-cli, -e, ping] # with -e, this fails while the data loads
    restart: unless-stopped

  load:
    <<: *confined
    profiles: [load]
    build: { context: ., target: load }
    # This plays against the stack above, with its real data. scripts/load-test makes its own stack.
    # Locust's page stays up for a minute after the run, to download a report from.
    command: >-
      --host http://proxy:8080 --metrics http://api:8000/metrics --autostart --autoquit 60 ${ARGS:-}
    environment:
      STARTABLE_API_KEYS:
      STARTABLE_APPS:
    ports: ["127.0.0.1:8089:8089"]
    networks: [front]
    depends_on:
      proxy: { condition: service_healthy }

networks:
  front:
  store: { internal: true }

volumes:
  sessions:
