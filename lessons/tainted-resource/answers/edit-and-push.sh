terraform state pull | jq 'del(.resources[].instances[].status) | .serial += 1' > /tmp/edited.json
terraform state push /tmp/edited.json
