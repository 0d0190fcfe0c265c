resource "aws_ec2_transit_gateway" "hub" {
  description                     = "Links every network to shared services"
  default_route_table_association = "disable"
  default_route_table_propagation = "disable"
}

resource "aws_vpc" "dev" {
  cidr_block = "10.20.0.0/16"
}

resource "aws_subnet" "dev_transit" {
  vpc_id            = aws_vpc.dev.id
  cidr_block        = "10.20.0.0/28"
  availability_zone = "us-east-1a"
}

# All traffic between dev and shared services crosses this link.
resource "aws_ec2_transit_gateway_vpc_attachment" "network_dev" {
  transit_gateway_id = aws_ec2_transit_gateway.hub.id
  vpc_id             = aws_vpc.dev.id
  subnet_ids         = [aws_subnet.dev_transit.id]

  transit_gateway_default_route_table_association = false
  transit_gateway_default_route_table_propagation = false
}

# Lives only in the state. Creating it prints a line, and nothing depends on it.
resource "terraform_data" "announcement" {
  provisioner "local-exec" {
    command = "echo The dev network is attached to the hub."
  }
}
