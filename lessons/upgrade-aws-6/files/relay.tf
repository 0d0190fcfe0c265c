resource "aws_vpc" "main" {
  cidr_block = "10.40.0.0/16"
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_subnet" "public" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.40.1.0/24"
}

data "aws_ami" "ubuntu" {
  most_recent = true

  filter {
    name   = "name"
    values = ["ubuntu/images/hvm-ssd/ubuntu-jammy-22.04-amd64-server-*"]
  }
}

# Labels wait on its disk until the carriers take them.
resource "aws_instance" "relay" {
  ami           = data.aws_ami.ubuntu.id
  instance_type = "m5.2xlarge"
  subnet_id     = aws_subnet.public.id

  # The relay's licence allows two cores.
  cpu_core_count       = 2
  cpu_threads_per_core = 1

  tags = { Name = "label-relay" }
}

# The carriers' firewalls let in this address and no other.
resource "aws_eip" "relay" {
  instance = aws_instance.relay.id
  vpc      = true

  depends_on = [aws_internet_gateway.main]
}
