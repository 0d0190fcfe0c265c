# The machines that turn uploaded photos into thumbnails.
resource "aws_launch_template" "worker" {
  name              = "thumbnails-worker"
  availability_zone = var.zone

  instance_requirements {
    vcpu_count {
      min = var.vcpus
    }
    memory_mib {
      min = var.memory_mib
    }
  }
}

resource "aws_cloudwatch_log_group" "worker" {
  name              = "/garden/thumbnails"
  retention_in_days = 90
}

# The job that starts workers reads this, to learn what to launch and where to send the logs.
resource "aws_ssm_parameter" "settings" {
  name = "/garden/thumbnails/settings"
  type = "String"

  insecure_value = jsonencode({
    launch_template = aws_launch_template.worker.name
    log_group       = aws_cloudwatch_log_group.logs.name
  })
}
