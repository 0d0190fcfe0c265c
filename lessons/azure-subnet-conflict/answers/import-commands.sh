sed -i '/# The billing workers/,/^  }/d' network.tf
cat > app.tf <<'EOF'
resource "azurerm_subnet" "app" {
  name                 = "app"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.40.1.0/24"]
}

resource "azurerm_subnet_network_security_group_association" "app" {
  subnet_id                 = azurerm_subnet.app.id
  network_security_group_id = azurerm_network_security_group.app.id
}
EOF
id=$(az network vnet subnet show -g rg-orders --vnet-name vnet-orders -n app --query id -o tsv)
terraform import azurerm_subnet.app "$id"
terraform import azurerm_subnet_network_security_group_association.app "$id"
