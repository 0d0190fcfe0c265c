terraform plan -out=plan.tfplan
sed -i '/bucket = "garden-cycle/a\  force_destroy = true' main.tf
