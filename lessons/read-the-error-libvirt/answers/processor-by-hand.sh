sed -i 's/"thumbnails.qcow2"/"thumbnails-worker.qcow2"/' main.tf
terraform apply -auto-approve
virsh setvcpus thumbnails-worker 1 --config --maximum
