terraform apply -auto-approve -replace aws_eip.relay
