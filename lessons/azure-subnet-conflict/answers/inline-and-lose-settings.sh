sed -i '/# The billing workers/i\
  subnet {\
    name             = "endpoints"\
    address_prefixes = ["10.40.2.0/24"]\
  }\
' network.tf
sed -i '/^    security_group /d' network.tf
sed -i -e '/^resource "azurerm_subnet"/,/^}/d' \
  -e 's|azurerm_subnet.endpoints.id|"${azurerm_virtual_network.main.id}/subnets/endpoints"|' endpoints.tf
terraform state rm azurerm_subnet.endpoints
terraform apply -auto-approve
