sed -i 's/^  availability_zone = var.zone/  placement = { availability_zone = var.zone }/' main.tf
