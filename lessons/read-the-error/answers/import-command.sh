terraform import aws_cloudwatch_log_group.worker /garden/thumbnails
terraform apply -auto-approve
