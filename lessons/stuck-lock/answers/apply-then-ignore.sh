terraform apply -auto-approve
sed -i '/^resource "aws_s3_object"/a\  lifecycle {\n    ignore_changes = [content]\n  }' ./*.tf
