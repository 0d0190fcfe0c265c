# The learner's tools. ../guest/Dockerfile adds the last layer of the workspace image.
# A "step:" comment is the progress line of the instruction after it.
ARG BASE

FROM $BASE AS build
LABEL tfgarden.image=workspace
# step: installing build tools
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates 'binutils=2.40-*' 'g++=4:12.2.*' 'make=4.3-*' 'python3-venv=3.11.*' \
 && rm -rf /var/lib/apt/lists/*
COPY host-ca.crt build/conda.lock build/install-conda.py build/arrange.sh build/node-pty.sh /build/
ENV SSL_CERT_FILE=/build/ca.crt PIP_CERT=/build/ca.crt NODE_EXTRA_CA_CERTS=/build/ca.crt
# step: installing Terraform, OpenTofu, the providers and the AWS CLI
RUN cat /etc/ssl/certs/ca-certificates.crt /build/host-ca.crt > /build/ca.crt \
 && python3 -m venv /build/venv \
 && /build/venv/bin/pip install --no-cache-dir --no-deps py-rattler==0.30.0 \
 && /build/venv/bin/python /build/install-conda.py /build/conda.lock /opt/tfgarden/conda \
 && sh /build/arrange.sh \
 && sh /build/node-pty.sh
COPY build/user-names.c /build/
RUN gcc -shared -fPIC -O2 -Wall -Werror -o /build/libnss_sandbox.so.2 /build/user-names.c

FROM $BASE
LABEL tfgarden.image=workspace
# step: installing editors and shell tools
RUN printf 'path-exclude=/usr/share/%s/*\n' doc man info locale > /etc/dpkg/dpkg.cfg.d/sandbox \
 && echo 'path-include=/usr/share/doc/*/copyright' >> /etc/dpkg/dpkg.cfg.d/sandbox \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates 'bash-completion=1:2.11-*' 'curl=7.88.*' 'diffutils=1:3.8-*' 'git=1:2.39.*' \
      'graphviz=2.42.*' 'groff-base=1.22.*' 'jq=1.6-*' 'less=590-*' 'nano=7.2-*' \
      'procps=2:4.0.*' 'socat=1.7.4.*' 'vim=2:9.0.*' \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 1000 --user-group --shell /bin/bash student \
 && install -d -o student -g student /home/student /run/tfgarden
# step: copying Terraform and the providers
COPY --from=build /opt/tfgarden /opt/tfgarden
# step: setting up the shell
COPY etc /etc
COPY --from=build /build/libnss_sandbox.so.2 /usr/lib/x86_64-linux-gnu/
COPY bin /opt/tfgarden/bin
COPY build/launchers.sh /opt/tfgarden/libexec/make-launchers
RUN chmod 755 /opt/tfgarden/bin/* \
 && sed -i -E 's/^(passwd|group): +/&sandbox /' /etc/nsswitch.conf \
 && sh /opt/tfgarden/libexec/make-launchers \
 && for name in terraform tofu aws az jq diff dot git answer; do \
      ln -s /opt/tfgarden/bin/launcher /usr/local/bin/$name; \
    done \
 && ln -s /opt/tfgarden/bin/az /opt/tfgarden/libexec/az \
 && ln -s /opt/tfgarden/conda/bin/python3 /usr/local/bin/python3 \
 && ln -s /etc/tfgarden/azure.crt /usr/local/share/ca-certificates/tfgarden-azure.crt \
 && update-ca-certificates

# An IP address as the endpoint makes S3 clients use path-style URLs, which need no wildcard DNS.
# The AWS CLI's default checksums are newer than the emulator.
ENV PATH=/usr/local/bin:/usr/bin:/bin \
    HOME=/home/student \
    USER=student \
    SHELL=/bin/bash \
    LANG=C.UTF-8 \
    EDITOR=nano \
    PAGER=less \
    LESS=-R \
    TF_CLI_CONFIG_FILE=/etc/tfgarden/terraformrc \
    CHECKPOINT_DISABLE=1 \
    PLUGIN_UNIX_SOCKET_DIR=/run/tfgarden \
    AWS_ENDPOINT_URL=http://127.0.0.1:4566 \
    AWS_ACCESS_KEY_ID=test \
    AWS_SECRET_ACCESS_KEY=test \
    AWS_REGION=us-east-1 \
    AWS_DEFAULT_REGION=us-east-1 \
    AWS_EC2_METADATA_DISABLED=true \
    AWS_REQUEST_CHECKSUM_CALCULATION=when_required \
    AWS_RESPONSE_CHECKSUM_VALIDATION=when_required \
    AWS_PAGER="" \
    ARM_METADATA_HOSTNAME=127.0.0.1:4567 \
    ARM_SUBSCRIPTION_ID=00000000-0000-0000-0000-000000000000 \
    ARM_TENANT_ID=00000000-0000-0000-0000-000000000000 \
    ARM_CLIENT_ID=00000000-0000-0000-0000-000000000000 \
    ARM_CLIENT_SECRET=test \
    ARM_USE_CLI=false \
    ARM_RESOURCE_PROVIDER_REGISTRATIONS=none \
    ARM_PROVIDER_ENHANCED_VALIDATION=false
USER 1000:1000
WORKDIR /home/student
CMD ["/opt/tfgarden/libexec/garden-idle", "infinity"]
