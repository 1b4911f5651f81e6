FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
# Packing runs the root's `prepare`, which installs and builds.
RUN npm pack && mv workbench-*.tgz /workbench.tgz

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    bubblewrap ca-certificates chromium fonts-liberation iproute2 tini \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/workbench.tgz,target=/workbench.tgz \
  npm install --global /workbench.tgz \
  && npm cache clean --force \
  && install -d -o node -g node -m 0700 /data

ENV HOST=0.0.0.0 PORT=4747 DATA_DIR=/data
# The base image's `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 4747
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]

# tini passes signals on, and reaps the processes that Chromium leaves.
ENTRYPOINT ["tini", "--", "workbench"]
CMD ["serve"]
