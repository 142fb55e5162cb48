ARG NODE_VERSION=26

# The full image has the compiler that SQLite needs where no prebuilt binary can be had.
FROM node:${NODE_VERSION} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
RUN npm rebuild better-sqlite3
COPY . .
RUN npm run build
RUN npm prune --omit=dev --ignore-scripts

FROM node:${NODE_VERSION}-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data \
  && ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/world
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/dist dist
ENV NODE_ENV=production HOST=0.0.0.0 WORLD_DATA_DIR=/data
USER node
EXPOSE 3000
CMD ["world", "serve"]
