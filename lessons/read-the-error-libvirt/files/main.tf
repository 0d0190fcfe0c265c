# The worker's disk, in QEMU's own format.
resource "libvirt_volume" "worker" {
  name     = "thumbnails.qcow2"
  pool     = "garden"
  capacity = 2 * 1024 * 1024 * 1024
  format   = "qcow2"
}

# The machine that turns uploaded photos into thumbnails.
resource "libvirt_domain" "worker" {
  name   = "thumbnails-worker"
  type   = "qemu"
  vcpu   = 2
  memory = "512MB"

  os = {
    type      = "hvm"
    type_arch = "x86_64"
  }

  devices = {
    disks = [{
      driver = { type = "qcow2" }
      target = { dev = "vda", bus = "virtio" }
      source = {
        volume = {
          pool   = "garden"
          volume = libvirt_volume.disk.name
        }
      }
    }]
  }
}
