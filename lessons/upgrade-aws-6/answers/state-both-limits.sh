sed -i 's/"~> 5.70"/">= 6.40, < 7.0"/' versions.tf
terraform init -upgrade
