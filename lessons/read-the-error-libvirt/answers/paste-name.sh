sed -i 's/libvirt_volume\.disk\.name/"thumbnails.qcow2"/' main.tf
