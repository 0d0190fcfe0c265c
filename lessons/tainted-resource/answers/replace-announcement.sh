terraform apply -auto-approve -replace=terraform_data.announcement
