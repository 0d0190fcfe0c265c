#!/bin/sh
# Compiles node-pty against the image's Node, then drops the headers and npm.
set -eu
conda=/opt/tfgarden/conda
mkdir /tmp/pty
cd /tmp/pty
PATH=$conda/bin:$PATH npm_config_nodedir=$conda \
  npm install --no-audit --no-fund --cache /tmp/pty/cache --prefix . node-pty@1.1.0 node-addon-api@7.1.1
cd node_modules/node-pty
mkdir -p /opt/tfgarden/node_modules/node-pty
cp -r --parents LICENSE package.json lib build/Release/pty.node /opt/tfgarden/node_modules/node-pty
rm -rf /tmp/pty $conda/include $conda/lib/node_modules $conda/bin/npm $conda/bin/npx $conda/bin/corepack
