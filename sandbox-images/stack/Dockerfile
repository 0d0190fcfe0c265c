# Lays a stack's engines and providers over the base stack's tools. conda.lock comes from the stack's manifest.
ARG BASE

FROM $BASE AS build
USER 0
# step: installing build tools
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends 'binutils=2.40-*' 'python3-venv=3.11.*' \
 && rm -rf /var/lib/apt/lists/*
COPY host-ca.crt conda.lock install-conda.py arrange.sh /build/
ENV SSL_CERT_FILE=/build/ca.crt PIP_CERT=/build/ca.crt HOME=/build
# step: installing Terraform, OpenTofu and the providers
RUN cat /etc/ssl/certs/ca-certificates.crt /build/host-ca.crt > /build/ca.crt \
 && /usr/bin/python3 -m venv /build/venv \
 && /build/venv/bin/pip install --no-cache-dir --no-deps py-rattler==0.30.0 \
 && /build/venv/bin/python /build/install-conda.py /build/conda.lock /build/conda \
 && sh /build/arrange.sh

FROM $BASE
USER 0
# step: copying Terraform and the providers
COPY --from=build /build/layer /opt/tfgarden
RUN sh /opt/tfgarden/libexec/make-launchers
USER 1000:1000
