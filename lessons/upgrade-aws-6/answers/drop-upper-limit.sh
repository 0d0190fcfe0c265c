sed -i 's/"~> 5.70"/">= 5.70"/' versions.tf
terraform init -upgrade
