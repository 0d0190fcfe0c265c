sed -i 's/libvirt_volume\.disk\.name/"thumbnails.qcow2"/; s/pool   = "garden"/pool   = libvirt_volume.worker.pool/' main.tf
