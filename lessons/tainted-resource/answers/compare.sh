terraform state pull > /tmp/after.json
diff /tmp/before.json /tmp/after.json
answer other-change serial
