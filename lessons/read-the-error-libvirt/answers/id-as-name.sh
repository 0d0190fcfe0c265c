sed -i 's/libvirt_volume\.disk\.name/libvirt_volume.worker.id/' main.tf
