module "reports" {
  source = "./modules/reports"

  # Both belong to the platform team's own project.
  function_arn = "arn:aws:lambda:us-east-1:000000000000:function:build-report"
  role_arn     = "arn:aws:iam::000000000000:role/report-scheduler"
}
