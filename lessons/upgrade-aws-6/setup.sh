terraform init
terraform apply -auto-approve
rm -f terraform.tfstate*.backup
