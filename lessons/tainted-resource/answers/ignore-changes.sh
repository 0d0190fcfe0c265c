sed -i '/subnet_ids/a\  lifecycle {\n    ignore_changes = all\n  }' main.tf
