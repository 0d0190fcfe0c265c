#!/bin/sh
# Turns the conda prefix into a layer over /opt/tfgarden, as ../workspace/build/arrange.sh does for the base.
set -eu
cd /build
mkdir -p layer/libexec layer/conda
mv conda/bin/terraform conda/bin/tofu layer/libexec/
mv conda/licenses layer/conda/
mv conda/plugins layer/mirror
strip layer/mirror/*/hashicorp/aws/*/linux_amd64/*
cp -al layer/mirror/registry.terraform.io layer/mirror/registry.opentofu.org
rm -rf conda venv
