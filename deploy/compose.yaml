# Reads ENCRYPTION_KEY, POSTGRES_PASSWORD and any other setting from deploy/.env.
# See docs/deployment.md.
name: workbench

services:
  workbench:
    build: ..
    restart: unless-stopped
    ports:
      - 127.0.0.1:4747:4747
    env_file: .env
    environment:
      DATABASE_URL: postgres://workbench:${POSTGRES_PASSWORD}@postgres/workbench
      ENCRYPTION_KEY: ${ENCRYPTION_KEY:?Make one with openssl rand -hex 32}
      # Docker's default seccomp profile denies the user namespaces that the sandbox needs.
      BROWSER_SANDBOX: ${BROWSER_SANDBOX:-off}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    # Calls in progress get 25 s to finish.
    stop_grace_period: 40s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: workbench
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Make one with openssl rand -hex 16}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first-time set-up does not open.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=workbench]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
