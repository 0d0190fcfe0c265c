cd ~/tf-garden/reports && terraform apply -auto-approve
answer refused s3:PutBucketVersioning
