# Added on Friday: a private route to the invoices, whose storage account belongs to the finance team.
resource "azurerm_subnet" "endpoints" {
  name                 = "endpoints"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.40.2.0/24"]
  service_endpoints    = ["Microsoft.Storage"]
}

resource "azurerm_private_endpoint" "invoices" {
  name                          = "pe-invoices"
  resource_group_name           = azurerm_resource_group.main.name
  location                      = azurerm_resource_group.main.location
  subnet_id                     = azurerm_subnet.endpoints.id
  custom_network_interface_name = "nic-invoices"

  private_service_connection {
    name                           = "invoices"
    private_connection_resource_id = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/rg-finance/providers/Microsoft.Storage/storageAccounts/invoices"
    subresource_names              = ["blob"]
    is_manual_connection           = false
  }
}
