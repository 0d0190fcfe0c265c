terraform plan
answer label same-json
