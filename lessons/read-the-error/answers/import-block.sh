terraform apply -auto-approve
cat > imports.tf <<'HCL'
import {
  to = aws_cloudwatch_log_group.worker
  id = "/garden/thumbnails"
}
HCL
terraform apply -auto-approve
