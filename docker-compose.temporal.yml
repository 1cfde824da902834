# Temporal on PostgreSQL, with the Web UI at http://127.0.0.1:8233. Needs Docker Compose 2.23.1 or later.
#
#   docker compose -f docker-compose.temporal.yml up --detach --wait
#   export TEMPORAL_ADDRESS=127.0.0.1:7233
#
# Nothing here asks who is calling, so the ports are published on loopback only. Reach them from other machines
# through a tunnel. Runs outlast `down`; `down --volumes` deletes them.
name: troupe-temporal

services:
  postgres:
    image: postgres:16.10
    restart: unless-stopped
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: &password ${TEMPORAL_POSTGRES_PASSWORD:-temporal}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the temporary server that initialises the database answers on its socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, temporal]
      interval: 2s
      retries: 60

  # Creates the two databases, or brings their schemas up to date.
  schema:
    image: &admin-tools temporalio/admin-tools:1.30.1
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      SQL_PASSWORD: *password
    entrypoint: [/bin/sh, -euc]
    command:
      - |
        migrate() {
          tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u temporal --db $$1"
          $$tool create
          $$tool setup-schema -v 0.0
          $$tool update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        migrate temporal temporal
        migrate temporal_visibility visibility

  temporal:
    image: temporalio/server:1.30.1
    restart: unless-stopped
    depends_on:
      schema: { condition: service_completed_successfully }
    environment:
      DB: postgres12
      DB_PORT: '5432'
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/config/dynamicconfig/troupe.yaml
    configs:
      - source: tuning
        target: /etc/temporal/config/dynamicconfig/troupe.yaml
    ports:
      - 127.0.0.1:7233:7233
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, '7233']
      interval: 2s
      retries: 60

  # Temporal deletes a finished run once its namespace's retention has passed, so this one keeps them for ten years.
  namespace:
    image: *admin-tools
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    entrypoint: [/bin/sh, -euc]
    command:
      - |
        for attempt in $$(seq 60); do
          temporal operator namespace describe --namespace default > /dev/null && exit 0
          temporal operator namespace create --namespace default --retention 87600h || sleep 2
        done
        exit 1

  ui:
    image: temporalio/ui:2.34.0
    restart: unless-stopped
    depends_on:
      namespace: { condition: service_completed_successfully }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      # Over plain HTTP a browser may drop the secure cookie that signals and cancellations need.
      TEMPORAL_CSRF_COOKIE_INSECURE: 'true'
    ports:
      - 127.0.0.1:8233:8080

configs:
  tuning:
    content: |
      history.transferProcessorMaxPollRPS: [{ value: 1000 }]
      system.enableActivityEagerExecution: [{ value: true }]

volumes:
  postgres:
