id=$(terraform state pull | jq -r '.resources[] | select(.name == "network_dev").instances[0].attributes.id')
terraform state rm aws_ec2_transit_gateway_vpc_attachment.network_dev
terraform import aws_ec2_transit_gateway_vpc_attachment.network_dev "$id"
