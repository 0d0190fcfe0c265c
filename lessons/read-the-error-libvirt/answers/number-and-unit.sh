sed -i 's/^  memory = "512MB"/\n  memory      = 512\n  memory_unit = "MiB"/' main.tf
