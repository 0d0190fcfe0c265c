sed -i '/schedule_expression/a\  lifecycle {\n    ignore_changes = [target[0].input]\n  }' modules/reports/main.tf
