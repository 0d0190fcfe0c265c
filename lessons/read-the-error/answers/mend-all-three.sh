sed -i 's/^  availability_zone = var.zone/  placement { availability_zone = local.zone }/' main.tf
echo 'locals { zone = var.zone }' > locals.tf
sed -i 's/log_group\.logs\./log_group.worker./' main.tf
sed -i 's/"512MB"/512/' terraform.tfvars
