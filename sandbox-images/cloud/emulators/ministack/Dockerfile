# The emulated cloud, on MiniStack. A "step:" comment is the progress line of the instruction after it.
ARG BASE

FROM $BASE AS runtime
LABEL tfgarden.image=cloud
# step: installing Python
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates 'python3=3.11.*' \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 1000 --user-group --home-dir /tmp cloud \
 && install -d -o cloud -g cloud /run/tfgarden

FROM runtime AS build
COPY host-ca.crt requirements.txt /build/
ENV SSL_CERT_FILE=/build/ca.crt PIP_CERT=/build/ca.crt
# step: installing MiniStack
RUN cat /etc/ssl/certs/ca-certificates.crt /build/host-ca.crt > /build/ca.crt \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends 'python3-venv=3.11.*' \
 && python3 -m venv /build/venv \
 && /build/venv/bin/pip install --no-cache-dir uv==0.13.15 \
 && python3 -m venv --without-pip /opt/tfgarden/venv \
 && /build/venv/bin/uv pip install --no-cache --no-deps --python /opt/tfgarden/venv -r /build/requirements.txt \
 && /opt/tfgarden/venv/bin/python -m compileall -q -j 0 --invalidation-mode unchecked-hash /opt/tfgarden/venv \
 && rm -rf /build/venv /var/lib/apt/lists/*

FROM runtime
# step: adding the control channel
COPY --from=build /opt/tfgarden /opt/tfgarden
COPY certificate.py /opt/tfgarden/lib/
RUN /opt/tfgarden/venv/bin/python /opt/tfgarden/lib/certificate.py > /opt/tfgarden/azure.pem
COPY client.py /opt/tfgarden/bin/cloud
COPY garden_cloud /opt/tfgarden/lib/garden_cloud
RUN chmod 755 /opt/tfgarden/bin/cloud && python3 -m compileall -q /opt/tfgarden/lib

# With a fixed threshold, large blocks go back to the system when they are freed.
ENV PATH=/opt/tfgarden/venv/bin:/usr/bin:/bin \
    HOME=/tmp \
    USER=cloud \
    LANG=C.UTF-8 \
    PYTHONPATH=/opt/tfgarden/lib \
    PYTHONUNBUFFERED=1 \
    MALLOC_ARENA_MAX=2 \
    MALLOC_MMAP_THRESHOLD_=131072 \
    TFGARDEN_EMULATOR=ministack \
    AWS_EC2_METADATA_DISABLED=true
USER 1000:1000
WORKDIR /tmp
# The shell stays as the first process, to reap orphans.
CMD ["/bin/sh", "-c", "trap 'exit 143' TERM; python -P -m garden_cloud & wait $!"]
