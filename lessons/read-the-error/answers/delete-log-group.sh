aws logs delete-log-group --log-group-name /garden/thumbnails
terraform apply -auto-approve
