sed -i '/# The billing workers/,/^  }/d' network.tf
cat > app.tf <<'EOF'
resource "azurerm_subnet" "app" {
  name                 = "app"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.40.1.0/24"]
}
EOF
terraform import azurerm_subnet.app "$FACT_APP_ID"
