cat >> main.tf <<'HCL'

resource "aws_cloudwatch_log_group" "logs" {
  name = "/garden/logs"
}
HCL
