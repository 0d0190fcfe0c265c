sed -i 's/^  format   = "qcow2"/  target   = { type = "qcow2" }/' main.tf
