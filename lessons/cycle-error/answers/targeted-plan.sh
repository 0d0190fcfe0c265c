terraform plan -target=aws_s3_bucket.demo -out=plan.tfplan
