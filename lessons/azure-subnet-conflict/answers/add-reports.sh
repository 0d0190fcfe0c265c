cat > reports.tf <<'EOF'
resource "azurerm_subnet" "reports" {
  name                 = "reports"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.40.3.0/24"]
}
EOF
terraform apply -auto-approve
terraform plan -detailed-exitcode
