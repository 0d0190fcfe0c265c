terraform init
terraform plan 2>&1 | tee /tmp/cycle.log
