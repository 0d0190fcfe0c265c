sed -i '/^  address_space/a\
  subnet {\
    name             = "reports"\
    address_prefixes = ["10.40.3.0/24"]\
  }' network.tf
terraform apply -auto-approve
