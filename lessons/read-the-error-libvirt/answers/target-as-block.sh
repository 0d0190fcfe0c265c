sed -i 's/^  format   = "qcow2"/  target {\n    format = { type = "qcow2" }\n  }/' main.tf
