mv ~/pool/thumbnails.qcow2 ~/pool/prototype.qcow2
virsh pool-refresh garden
virsh dumpxml prototype | sed 's/thumbnails\.qcow2/prototype.qcow2/' | virsh define /dev/stdin
terraform apply -auto-approve
