sed -i 's/libvirt_volume\.disk/libvirt_volume.worker/; s/pool   = "garden"/pool   = "default"/' main.tf
