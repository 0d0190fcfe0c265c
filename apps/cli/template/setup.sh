terraform init
terraform apply -auto-approve
sed -i 's/"pw"/"database"/' main.tf
