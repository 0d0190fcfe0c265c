cp /tmp/before.json /tmp/after.json
answer other-change id
