#!/bin/sh
# Makes a mirror with a two-line launcher in place of each provider. Terraform hashes a provider at
# every command, which takes half a second for aws, and records the hash in the lock file. Saved
# lock files must outlive any rebuild of the image, so these bytes must never change.
set -eu
cd /opt/tfgarden/mirror
for provider in */hashicorp/*/*/linux_amd64/terraform-provider-*; do
  launcher=/opt/tfgarden/launchers/$provider
  mkdir -p "${launcher%/*}"
  printf '#!/bin/sh\nexec /opt/tfgarden/bin/provider %s "$@"\n' "$(echo "$provider" | cut -d/ -f3,4 | tr / ' ')" > "$launcher"
  chmod 755 "$launcher"
done
