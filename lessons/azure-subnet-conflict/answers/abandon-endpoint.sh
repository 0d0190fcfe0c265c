sed -i '/# The billing workers/i\
  subnet {\
    name              = "endpoints"\
    address_prefixes  = ["10.40.2.0/24"]\
    service_endpoints = ["Microsoft.Storage"]\
  }\
' network.tf
rm endpoints.tf
terraform state rm azurerm_subnet.endpoints azurerm_private_endpoint.invoices
