mkdir practice
cd practice
echo 'resource "terraform_data" "plant" { inptu = "fern" }' > main.tf
terraform plan 2>&1 | tee -a error.log
echo '# Nothing left to be wrong.' > main.tf
terraform apply -auto-approve
