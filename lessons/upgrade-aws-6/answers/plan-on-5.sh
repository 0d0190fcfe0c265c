terraform plan
terraform state pull > ~/before-upgrade.tfstate
answer warnings some
