sed -i 's/"aws_cloudwatch_log_group" "worker"/"aws_cloudwatch_log_group" "logs"/' main.tf
