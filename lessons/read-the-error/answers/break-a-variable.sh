mkdir practice
cd practice
cat > garden.tf <<'HCL'
variable "pots" { type = number }
resource "terraform_data" "shelf" { input = var.pots }
HCL
echo 'pots = "three"' > terraform.tfvars
terraform plan -no-color 2> error.log
echo 'pots = 3' > terraform.tfvars
terraform apply -auto-approve
