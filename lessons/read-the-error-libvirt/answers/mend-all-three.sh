sed -i 's/^  format   = "qcow2"/  target   = { format = { type = "qcow2" } }/' main.tf
sed -i 's/libvirt_volume\.disk/libvirt_volume.worker/' main.tf
sed -i 's/^  memory = "512MB"/\n  memory      = 512\n  memory_unit = "MiB"/' main.tf
