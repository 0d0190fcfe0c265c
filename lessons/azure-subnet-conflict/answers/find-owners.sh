az network vnet subnet list -g rg-orders --vnet-name vnet-orders -o table
answer why whole-list
