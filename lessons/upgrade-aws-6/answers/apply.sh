terraform apply -auto-approve
terraform state pull | diff ~/before-upgrade.tfstate -
