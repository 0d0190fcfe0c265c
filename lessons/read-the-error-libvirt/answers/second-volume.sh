cat >>main.tf <<'HCL'

resource "libvirt_volume" "disk" {
  name     = "disk.qcow2"
  pool     = "garden"
  capacity = 2 * 1024 * 1024 * 1024
  target   = { format = { type = "qcow2" } }
}
HCL
