# Someone who cleared the mark before pulling the state still gets a state to compare.
if ! grep -qs '"tainted"' /tmp/before.json && [ -f ~/.cache/tainted-state.json ]; then
  cp --remove-destination ~/.cache/tainted-state.json /tmp/before.json || true
fi
