# The server, as `tfgarden images` builds it: from the built package, on the sandbox images' Debian base.
# A "step:" comment is the progress line of the instruction after it.
ARG BASE

FROM $BASE AS system
LABEL tfgarden.image=server
# step: installing system packages
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --home-dir /data tfgarden \
 && install -d -m 700 -o tfgarden -g tfgarden /data \
 && ln -s /opt/node/bin/node /usr/local/bin/node

FROM system AS build
COPY host-ca.crt conda.lock install-conda.py /build/
ENV SSL_CERT_FILE=/build/ca.crt PIP_CERT=/build/ca.crt NODE_EXTRA_CA_CERTS=/build/ca.crt \
    PATH=/opt/node/bin:/usr/sbin:/usr/bin:/sbin:/bin
# step: installing Node
RUN cat /etc/ssl/certs/ca-certificates.crt /build/host-ca.crt > /build/ca.crt \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends 'python3-venv=3.11.*' \
 && python3 -m venv /build/venv \
 && /build/venv/bin/pip install --no-cache-dir --no-deps py-rattler==0.30.0 \
 && /build/venv/bin/python /build/install-conda.py /build/conda.lock /opt/node \
 && rm -rf /opt/node/include /opt/node/share
WORKDIR /dependencies
# Only a clone has the lock file.
COPY package/package*.json ./
# npm keeps a development tool, such as Prisma's CLI, if a dependency names it as an optional peer.
# step: installing the dependencies
RUN npm pkg delete devDependencies \
 && npm prune --package-lock-only --legacy-peer-deps --ignore-scripts --no-audit --no-fund \
 && npm install --ignore-scripts --no-audit --no-fund \
 && npm cache clean --force

FROM system
COPY --from=build /opt/node /opt/node
COPY --from=build /dependencies/node_modules /opt/tfgarden/node_modules
# step: adding the program and the lessons
COPY package /opt/tfgarden
RUN chmod +x /opt/tfgarden/apps/cli/bootstrap/tfgarden.js \
 && ln -s /opt/tfgarden/apps/cli/bootstrap/tfgarden.js /usr/local/bin/tfgarden
ENV PATH=/usr/local/bin:/usr/bin:/bin \
    NODE_ENV=production \
    TFGARDEN_DATA=/data \
    TFGARDEN_HOST=0.0.0.0 \
    TFGARDEN_PORT=3000 \
    TFGARDEN_LOG_FORMAT=json
# No sandbox's id, so that a process which escapes one owns nothing of the server's.
USER 10001:10001
WORKDIR /data
EXPOSE 3000
ENTRYPOINT ["tfgarden"]
CMD ["serve"]
