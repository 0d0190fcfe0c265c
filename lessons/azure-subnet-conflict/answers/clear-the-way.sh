# Does as Azure's message says, and so lets the network delete the subnet.
terraform destroy -auto-approve -target=azurerm_private_endpoint.invoices
terraform apply -auto-approve
