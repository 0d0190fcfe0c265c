terraform init
terraform apply -auto-approve
terraform taint aws_ec2_transit_gateway_vpc_attachment.network_dev
rm -f terraform.tfstate*.backup
mkdir -p ~/.cache
terraform state pull > ~/.cache/tainted-state.json
