sed -i 's/"thumbnails.qcow2"/"thumbnails-worker.qcow2"/' main.tf
terraform apply -auto-approve -target=libvirt_volume.worker
