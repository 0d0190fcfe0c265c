terraform plan
terraform apply -auto-approve
answer cause in-use
