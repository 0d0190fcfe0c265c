terraform plan -out=plan.tfplan
terraform apply plan.tfplan
