sed -i 's/"thumbnails.qcow2"/"thumbnails-worker.qcow2"/' main.tf
terraform apply -auto-approve
virsh setmem thumbnails-worker 64M --config
