resource "aws_scheduler_schedule" "nightly" {
  name                = "nightly"
  schedule_expression = "cron(0 2 * * ? *)"

  flexible_time_window {
    mode = "OFF"
  }

  target {
    arn      = var.function_arn
    role_arn = var.role_arn

    # The scheduler fills in the time to report on.
    input = jsonencode({ scheduled_time = "<aws.scheduler.scheduled-time>" })
  }
}
