mkdir practice
cd practice
echo 'resource "terraform_data" "plant" { input = "fern" }' > main.tf
terraform apply -auto-approve 2>&1 | tee -a error.log
