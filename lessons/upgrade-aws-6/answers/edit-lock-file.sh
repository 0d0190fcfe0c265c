sed -i 's/"~> 5.70"/"~> 6.0"/' versions.tf .terraform.lock.hcl
sed -i 's/"5.70.0"/"6.46.0"/' .terraform.lock.hcl
terraform init
