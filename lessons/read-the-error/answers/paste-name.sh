sed -i 's|aws_cloudwatch_log_group\.logs\.name|"/garden/thumbnails"|' main.tf
