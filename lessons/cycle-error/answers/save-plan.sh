terraform plan -out=plan.tfplan
