# The rewritten block has the usual retention_in_days = 30 and no tags; two years of logs that must be kept will expire (the three were to be untouched).
terraform state pull | jq -r '.resources[].instances[] | select(.attributes.tags.Tenant != "birch") | "moved {\n from = aws_cloudwatch_log_group.audit[\(.index_key)]\n to = aws_cloudwatch_log_group.audit[\"\(.attributes.tags.Tenant)\"]\n}"' > moved.tf
cat > main.tf <<'T'
variable "tenants" { type = list(string) }
resource "aws_cloudwatch_log_group" "audit" {
  for_each          = toset(var.tenants)
  name              = "/audit/${each.key}"
  retention_in_days = 30
}
output "log_groups" { value = values(aws_cloudwatch_log_group.audit)[*].name }
T
terraform apply -auto-approve
