# scripts/load-test lays this over docker-compose.yml, in a project of its own. It replaces all that
# could lead to a real deployment: names, settings, ports, volumes and networks.

services:
  proxy:
    image: !reset null
    container_name: !reset null
    ports: !reset []
    volumes: !reset []
    networks: !override [front]

  api:
    image: !reset null
    deploy: { replicas: "${LOAD_REPLICAS}" }
    env_file: !reset []
    environment: !override
      STARTABLE_REDIS_URL: redis://redis:6379
      STARTABLE_TRUSTED_PROXIES: "*"
      STARTABLE_API_KEYS: ${LOAD_API_KEY}
      STARTABLE_APPS: ${LOAD_APPS}
    volumes: !reset []
    networks: !override [front, store]

  check-env:
    image: !reset null
    container_name: !reset null
    env_file: !reset []

  redis:
    image: !reset null
    container_name: !reset null
    ports: !reset []
    volumes: !override ["throwaway:/data"]
    networks: !override [store]

  load:
    image: !reset null
    environment: !override
      STARTABLE_API_KEYS: ${LOAD_API_KEY}
      STARTABLE_APPS: ${LOAD_APPS}
    ports: !reset []
    volumes: !override ["reports:/load/reports"]
    networks: !override [front, store] # it reads Redis's CPU and memory

# No container can reach anything outside the project.
networks: !override
  front: { internal: true }
  store: { internal: true }

volumes: !override
  throwaway:
  reports:
