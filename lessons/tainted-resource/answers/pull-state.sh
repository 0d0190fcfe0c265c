terraform state show aws_ec2_transit_gateway_vpc_attachment.network_dev
terraform state pull > /tmp/before.json
