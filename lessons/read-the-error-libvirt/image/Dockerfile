# The workspace image plus libvirt, QEMU and the provider dmacvicar/libvirt. Build it with:
#   tfgarden image . --tag tfgarden.local/libvirt:0.9.7 --stack terraform-1.15
ARG BASE

FROM $BASE AS fetch
USER root
ARG RELEASE=https://github.com/dmacvicar/terraform-provider-libvirt/releases/download/v0.9.7/terraform-provider-libvirt_0.9.7_linux_amd64.zip
ARG SHA256=c5c6f41a7165da93eaffda938c3ed11999a6ffbf635897e38026e622d438e6ad
COPY host-ca.crt /
# step: downloading the provider
RUN cat /etc/ssl/certs/ca-certificates.crt /host-ca.crt > /ca.crt \
 && curl --fail --silent --show-error --location --retry 3 --cacert /ca.crt --output /release.zip "$RELEASE" \
 && echo "$SHA256  /release.zip" | sha256sum --check \
 && python3 -m zipfile --extract /release.zip /release \
 && chmod 755 /release/terraform-provider-libvirt_v0.9.7

FROM $BASE
USER root
# libvirt asks QEMU what a machine may have, even of one that is never started.
# step: installing libvirt and QEMU
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      'libvirt-daemon=9.0.*' 'libvirt-clients=9.0.*' 'qemu-system-x86=1:7.2*' 'qemu-utils=1:7.2*' \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/*
COPY --from=fetch /release /opt/libvirt/provider
COPY provider start-daemon virsh /opt/libvirt/bin/
# step: adding the provider
RUN chmod 755 /opt/libvirt/bin/* \
 && ln -s /opt/libvirt/bin/virsh /usr/local/bin/virsh \
 && /opt/tfgarden/bin/add-provider dmacvicar/libvirt 0.9.7 /opt/libvirt/bin/provider
USER 1000:1000
