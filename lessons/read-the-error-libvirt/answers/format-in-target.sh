sed -i 's/^  format   = "qcow2"/\n  target = {\n    format = { type = "qcow2" }\n  }/' main.tf
