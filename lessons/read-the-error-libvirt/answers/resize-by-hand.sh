sed -i 's/"thumbnails.qcow2"/"thumbnails-worker.qcow2"/' main.tf
terraform apply -auto-approve
virsh vol-resize --pool garden thumbnails-worker.qcow2 3G
