# The plan comes first, so it says nothing of the run after the apply.
cat > reports.tf <<'EOF'
resource "azurerm_subnet" "reports" {
  name                 = "reports"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.40.3.0/24"]
}
EOF
terraform plan -detailed-exitcode || true
terraform apply -auto-approve
