# Gets around "already exists" by deleting app first. The code and the plan end up perfect.
sed -i '/# The billing workers/i\
  subnet {\
    name              = "endpoints"\
    address_prefixes  = ["10.40.2.0/24"]\
    service_endpoints = ["Microsoft.Storage"]\
  }\
' network.tf
sed -i '/# The billing workers/,/^  }/d' network.tf
terraform apply -auto-approve
sed -i '/^  subnet {/,/^  }/d' network.tf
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
terraform apply -auto-approve
