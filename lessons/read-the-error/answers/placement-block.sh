sed -i 's/^  availability_zone = var.zone/\n  placement {\n    availability_zone = var.zone\n  }/' main.tf
