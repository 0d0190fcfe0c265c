sed -i 's/"libvirt_volume" "worker"/"libvirt_volume" "disk"/' main.tf
