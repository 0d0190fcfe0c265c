cd ~/tf-garden/access
sed -i 's/"s3:PutBucketTagging"/&, "s3:PutBucketVersioning"/' main.tf
terraform apply -auto-approve
