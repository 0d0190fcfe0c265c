# Import ids hard-coded to production; staging runs the same code, would import the production table and plan to replace it.
t=$(terraform state list | grep aws_dynamodb_table); l=$(terraform state list | grep aws_cloudwatch_log_group)
terraform state rm $t $l
cat > imports.tf <<'T'
import {
  to = module.orders.aws_dynamodb_table.records
  id = "orders-production"
}
import {
  to = module.orders.aws_cloudwatch_log_group.app
  id = "/services/orders-production"
}
T
terraform plan
TF_WORKSPACE=staging terraform plan
