# The workspace image plus hashicorp/archive from conda-forge. Build it with:
#   tfgarden image . --tag garden-archive
ARG BASE

FROM $BASE AS fetch
USER root
# step: installing pip
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3-pip
# tfgarden adds host-ca.crt to every build: the bundle that SSL_CERT_FILE names, or an empty file.
COPY host-ca.crt fetch.py /
ENV SSL_CERT_FILE=/ca.crt PIP_CERT=/ca.crt PYTHONPATH=/rattler
# step: fetching the provider
RUN cat /etc/ssl/certs/ca-certificates.crt /host-ca.crt > /ca.crt \
 && pip install --target /rattler --no-deps py-rattler==0.30.0 \
 && /usr/bin/python3 /fetch.py 'terraform-provider-archive ==2.8.0' \
 && cp /fetched/plugins/*/hashicorp/archive/*/linux_amd64/terraform-provider-* /provider

FROM $BASE
USER root
COPY --from=fetch /provider /provider
RUN /opt/tfgarden/bin/add-provider hashicorp/archive 2.8.0 /provider && rm /provider
