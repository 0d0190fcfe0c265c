#!/bin/sh
# Turns the conda prefix into the layout of /opt/tfgarden, and drops what no sandbox uses.
set -eu
cd /opt/tfgarden
mkdir libexec
mv conda/bin/terraform conda/bin/tofu libexec/
mv conda/plugins mirror
# strip refuses the small providers, whose headers conda-forge has rewritten.
strip mirror/*/hashicorp/aws/*/linux_amd64/* mirror/*/hashicorp/azurerm/*/linux_amd64/*
# Each engine looks under its own registry's name. Hard links give both the same bytes.
cp -al mirror/registry.terraform.io mirror/registry.opentofu.org

ln -s ../conda/bin/aws ../conda/bin/aws_completer ../conda/bin/node libexec/
ln -s /usr/bin/diff /usr/bin/dot /usr/bin/git /usr/bin/jq libexec/
ln -s /usr/bin/true libexec/answer
# A copy under another name, so that `pkill sleep` does not end the sandbox.
cp /usr/bin/sleep libexec/garden-idle

cd conda
rm -rf conda-meta share/doc share/man man lib/tcl* lib/tk* lib/python3.12/idlelib \
  lib/python3.12/ensurepip lib/python3.12/site-packages/pip* bin/pip*
find . -name '*.a' -delete
# The root is read-only, so Python could never cache its bytecode later.
bin/python3 -m compileall -q -j 0 --invalidation-mode unchecked-hash -f lib/python3.12
