sed -i 's/^  memory = "512MB"/\n  memory      = 512\n  memory_unit = "MB"/' main.tf
