sed -i 's/"~> 5.70"/"~> 6.0"/' versions.tf
terraform init -upgrade
