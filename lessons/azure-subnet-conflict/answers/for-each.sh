sed -i '/# The billing workers/,/^  }/d' network.tf
sed -i -e '/^resource "azurerm_subnet"/,/^}/d' -e 's/azurerm_subnet.endpoints/azurerm_subnet.all["endpoints"]/' endpoints.tf
cat > subnets.tf <<'EOF'
resource "azurerm_subnet" "all" {
  for_each = {
    app       = { range = "10.40.1.0/24", services = [] }
    endpoints = { range = "10.40.2.0/24", services = ["Microsoft.Storage"] }
  }

  name                 = each.key
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = [each.value.range]
  service_endpoints    = each.value.services
}

resource "azurerm_subnet_network_security_group_association" "workers" {
  subnet_id                 = azurerm_subnet.all["app"].id
  network_security_group_id = azurerm_network_security_group.app.id
}

moved {
  from = azurerm_subnet.endpoints
  to   = azurerm_subnet.all["endpoints"]
}

import {
  to = azurerm_subnet.all["app"]
  id = "${azurerm_virtual_network.main.id}/subnets/app"
}

import {
  to = azurerm_subnet_network_security_group_association.workers
  id = "${azurerm_virtual_network.main.id}/subnets/app"
}
EOF
terraform apply -auto-approve
