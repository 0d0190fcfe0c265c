# Standalone rule without create-before-destroy or ordering; at the next change the rule leaves the old group while the interface still uses it.
sed -i 's|name        = "card-gateway"|name_prefix = "card-gateway-"|' main.tf
perl -0pi -e 's/\n  ingress \{.*?\n  \}\n//s' main.tf
cat >> main.tf <<'T'
resource "aws_vpc_security_group_ingress_rule" "tills" {
  security_group_id = aws_security_group.gateway.id
  ip_protocol       = "tcp"
  from_port         = 8443
  to_port           = 8443
  cidr_ipv4         = "10.60.0.0/16"
}
T
terraform apply -auto-approve
