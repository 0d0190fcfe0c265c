mkdir practice
cd practice
echo 'resource "terraform_data" "plant" { inptu = "fern" }' > main.tf
terraform init
terraform plan 2>&1 | tee -a error.log
sed -i 's/inptu/input/' main.tf
terraform apply -auto-approve
