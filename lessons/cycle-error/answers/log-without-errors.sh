terraform init
terraform plan > /tmp/cycle.log
