terraform -chdir=reports init
terraform -chdir=reports apply -auto-approve
