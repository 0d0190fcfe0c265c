terraform state rm azurerm_subnet.app azurerm_subnet.endpoints azurerm_subnet_network_security_group_association.app
sed -i -e '/^resource "azurerm_subnet/,/^}/d' -e '/^import {/,/^}/d' \
  -e 's|azurerm_subnet.endpoints.id|"${azurerm_virtual_network.main.id}/subnets/endpoints"|' network.tf endpoints.tf
cat > /tmp/subnets <<'EOF'

  subnet {
    name             = "app"
    address_prefixes = ["10.40.1.0/24"]
    security_group   = azurerm_network_security_group.app.id
  }

  subnet {
    name              = "endpoints"
    address_prefixes  = ["10.40.2.0/24"]
    service_endpoints = ["Microsoft.Storage"]
  }

  subnet {
    name             = "reports"
    address_prefixes = ["10.40.3.0/24"]
  }
EOF
sed -i '/^  address_space/r /tmp/subnets' network.tf
terraform apply -auto-approve
terraform plan -detailed-exitcode
