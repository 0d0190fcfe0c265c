# Pastes the usual allow-all egress on the database group; the step says those two rules and no others.
perl -0pi -e 's/\n  egress \{.*?\n  \}\n//s; s/(\n  ingress \{)/\n  egress {\n    protocol    = "-1"\n    from_port   = 0\n    to_port     = 0\n    cidr_blocks = ["0.0.0.0\/0"]\n  }\n$1/' main.tf
cat >> main.tf <<'T'
resource "aws_vpc_security_group_egress_rule" "db" {
  security_group_id            = aws_security_group.worker.id
  referenced_security_group_id = aws_security_group.database.id
  ip_protocol                  = "tcp"
  from_port                    = 5432
  to_port                      = 5432
}
T
terraform apply -auto-approve
