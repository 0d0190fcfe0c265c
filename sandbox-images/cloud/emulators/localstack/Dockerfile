# The emulated cloud. A "step:" comment is the progress line of the instruction after it.
ARG BASE

FROM $BASE AS runtime
LABEL tfgarden.image=cloud
# step: installing Python
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates 'python3=3.11.*' \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 1000 --user-group --home-dir /tmp cloud \
 && install -d -o cloud -g cloud /var/lib/localstack /run/tfgarden

FROM runtime AS build
COPY host-ca.crt requirements.txt /build/
ENV SSL_CERT_FILE=/build/ca.crt PIP_CERT=/build/ca.crt
# step: installing LocalStack
RUN cat /etc/ssl/certs/ca-certificates.crt /build/host-ca.crt > /build/ca.crt \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends 'python3-venv=3.11.*' \
 && python3 -m venv /build/venv \
 && /build/venv/bin/pip install --no-cache-dir uv==0.13.15 \
 && python3 -m venv --without-pip /opt/tfgarden/venv \
 && /build/venv/bin/uv pip install --no-cache --no-deps --python /opt/tfgarden/venv -r /build/requirements.txt \
 && /opt/tfgarden/venv/bin/python -m compileall -q -j 0 --invalidation-mode unchecked-hash /opt/tfgarden/venv \
 && rm -rf /build/venv /var/lib/apt/lists/*
# Otherwise the first request builds this index, which takes seconds and 300 MB.
# step: indexing the AWS services
RUN mkdir /opt/tfgarden/index \
 && /opt/tfgarden/venv/bin/python -c "from localstack import config; config.dirs.cache = '/opt/tfgarden/index'; \
from localstack.aws.protocol.service_router import get_service_catalog; get_service_catalog()" \
 && ls /opt/tfgarden/index/service-catalog-*.pickle

FROM runtime
# step: adding the control channel
COPY --from=build /opt/tfgarden /opt/tfgarden
COPY certificate.py /opt/tfgarden/lib/
RUN /opt/tfgarden/venv/bin/python /opt/tfgarden/lib/certificate.py > /opt/tfgarden/azure.pem
COPY client.py /opt/tfgarden/bin/cloud
COPY garden_cloud /opt/tfgarden/lib/garden_cloud
RUN chmod 755 /opt/tfgarden/bin/cloud && python3 -m compileall -q /opt/tfgarden/lib

# FAIL_FAST turns the emulator's own failures from 500 into 501, which SDKs do not retry.
ENV PATH=/opt/tfgarden/venv/bin:/usr/bin:/bin \
    HOME=/tmp \
    USER=cloud \
    LANG=C.UTF-8 \
    PYTHONPATH=/opt/tfgarden/lib \
    PYTHONUNBUFFERED=1 \
    MALLOC_ARENA_MAX=2 \
    GATEWAY_LISTEN=127.0.0.1:4566 \
    LOCALSTACK_HOST=localhost:4566 \
    OVERRIDE_IN_DOCKER=1 \
    DISABLE_EVENTS=1 \
    SKIP_SSL_CERT_DOWNLOAD=1 \
    DNS_ADDRESS=0 \
    FAIL_FAST=1 \
    SQS_DISABLE_CLOUDWATCH_METRICS=1 \
    AWS_EC2_METADATA_DISABLED=true
USER 1000:1000
WORKDIR /tmp
# The shell stays as the first process, to reap orphans.
CMD ["/bin/sh", "-c", "trap 'exit 143' TERM; python -P -m garden_cloud & wait $!"]
