ARG NODE_VERSION=26

FROM node:${NODE_VERSION}-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --workspaces=false
COPY . .
RUN npm run build
RUN npm prune --omit=dev --ignore-scripts --workspaces=false

FROM node:${NODE_VERSION}-slim AS base
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data \
  && ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/world

# The shell worker, with the programs that agents get. They come before the product, so that an upgrade keeps their layer.
# Debian's `file` is left out, because scripts know the OS's `file` commands by that name.
FROM base AS shell
ARG SHELL_PACKAGES=
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    bc bzip2 gawk git iproute2 jq less make patch perl procps ripgrep sqlite3 tree unzip wget xxd xz-utils zip \
    python-is-python3 python3 python3-matplotlib python3-openpyxl python3-pip python3-venv ${SHELL_PACKAGES} \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/dist dist
ENV NODE_ENV=production HOST=0.0.0.0 WORLD_DATA_DIR=/data
USER node
CMD ["world", "worker", "--queues", "shell"]

# The browser worker. Without the fonts, screenshots show boxes in place of many scripts and of emoji.
FROM base AS browser
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    chromium fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/dist dist
ENV NODE_ENV=production HOST=0.0.0.0 WORLD_DATA_DIR=/data
USER node
CMD ["world", "worker", "--queues", "browser.tabs,browser.render"]

# Every other service. It is last, so a plain `docker build` gives it.
FROM base
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/dist dist
ENV NODE_ENV=production HOST=0.0.0.0 WORLD_DATA_DIR=/data
USER node
EXPOSE 3000
CMD ["world", "serve"]
