# The plan is empty, but only while the two declarations agree.
sed -i '/# The billing workers/i\
  subnet {\
    name              = "endpoints"\
    address_prefixes  = ["10.40.2.0/24"]\
    service_endpoints = ["Microsoft.Storage"]\
  }\
' network.tf
