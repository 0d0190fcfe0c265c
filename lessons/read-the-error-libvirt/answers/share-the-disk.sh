sed -i '/^resource "libvirt_volume"/,/^}/d; s/libvirt_volume\.worker\.name/"thumbnails.qcow2"/' main.tf
terraform apply -auto-approve
