cd ~/tf-garden/reports && terraform apply -auto-approve
