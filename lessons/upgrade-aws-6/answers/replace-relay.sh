terraform apply -auto-approve -replace aws_instance.relay
