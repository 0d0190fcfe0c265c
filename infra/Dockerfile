# The server. Build it from the repository's root: docker build -f infra/Dockerfile .
# BASE is any Debian image with Node and npm.
ARG BASE=node:22-bookworm-slim

FROM $BASE AS system
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates \
 && rm -rf /var/lib/apt/lists/*

FROM system AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund && npm rebuild @prisma/engines esbuild
COPY . .
# The package's own files, with the lock file's versions of its dependencies.
# npm keeps a development tool, such as Prisma's CLI, if a dependency names it as an optional peer.
RUN npm pack --loglevel=error \
 && tar -xzf tfgarden-*.tgz --exclude=package/node_modules \
 && npm pkg delete devDependencies \
 && npm prune --package-lock-only --legacy-peer-deps --ignore-scripts --no-audit --no-fund \
 && npm install --ignore-scripts --no-audit --no-fund \
 && mv node_modules package/

FROM system
COPY --from=build /source/package /opt/tfgarden
RUN chmod +x /opt/tfgarden/apps/cli/bootstrap/tfgarden.js \
 && ln -s /opt/tfgarden/apps/cli/bootstrap/tfgarden.js /usr/local/bin/tfgarden \
 && useradd --uid 10001 --user-group --home-dir /data tfgarden \
 && install -d -m 700 -o tfgarden -g tfgarden /data
ENV NODE_ENV=production \
    DOCKER_HOST=unix:///var/run/docker.sock \
    TFGARDEN_DATA=/data \
    TFGARDEN_HOST=0.0.0.0 \
    TFGARDEN_PORT=3000 \
    TFGARDEN_LOG_FORMAT=json
# No sandbox's id, so that a process which escapes one owns nothing of the server's.
USER 10001:10001
WORKDIR /data
EXPOSE 3000
# The first start builds the sandbox images.
HEALTHCHECK --interval=15s --timeout=10s --start-period=20m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.TFGARDEN_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# Leases go by process id, so a second container on the volume would take the server's for lapsed.
ENTRYPOINT ["sh", "-c", "mkdir -p \"$TFGARDEN_DATA\"; exec 9<\"$TFGARDEN_DATA\"; flock -n 9 || { echo \"Another container is using $TFGARDEN_DATA. Use docker compose exec, or stop it first.\" >&2; exit 2; }; exec tfgarden \"$@\"", "tfgarden"]
CMD ["serve"]
