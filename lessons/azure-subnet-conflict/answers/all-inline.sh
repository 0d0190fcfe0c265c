sed -i '/# The billing workers/i\
  subnet {\
    name              = "endpoints"\
    address_prefixes  = ["10.40.2.0/24"]\
    service_endpoints = ["Microsoft.Storage"]\
  }\
' network.tf
sed -i -e '/^resource "azurerm_subnet"/,/^}/d' \
  -e 's|azurerm_subnet.endpoints.id|"${azurerm_virtual_network.main.id}/subnets/endpoints"|' endpoints.tf
cat >> endpoints.tf <<'EOF'

removed {
  from = azurerm_subnet.endpoints

  lifecycle {
    destroy = false
  }
}
EOF
terraform apply -auto-approve
