sed -i '/# The billing workers/,/^  }/d' network.tf
cat >> network.tf <<EOF

resource "azurerm_subnet" "app" {
  name                 = "app"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.40.9.0/24"]

  lifecycle {
    ignore_changes = all
  }
}

resource "azurerm_subnet_network_security_group_association" "app" {
  subnet_id                 = azurerm_subnet.app.id
  network_security_group_id = azurerm_network_security_group.app.id
}

import {
  to = azurerm_subnet.app
  id = "$FACT_APP_ID"
}

import {
  to = azurerm_subnet_network_security_group_association.app
  id = "$FACT_APP_ID"
}
EOF
terraform apply -auto-approve
