virsh vol-delete --pool garden thumbnails.qcow2
terraform apply -auto-approve
