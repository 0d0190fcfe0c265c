cd ~/tf-garden/access
sed -i 's/"s3:PutBucketTagging"/&, "s3:PutBucketVersioning"/' main.tf
sed -i '/ManageSettings/,/}/ s|\[local.bucket_arn\]|["${local.bucket_arn}/settings/*"]|' main.tf
terraform apply -auto-approve
rm ../reports/retention.tf
