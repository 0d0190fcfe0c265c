sed -i 's/libvirt_volume\.disk/libvirt_volume.worker/' main.tf
