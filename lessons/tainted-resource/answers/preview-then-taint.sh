# The plan with -replace is not saved, so it is the mark that gets the object replaced.
terraform plan -replace=terraform_data.announcement
terraform taint terraform_data.announcement
terraform apply -auto-approve
