sed -i 's|"/garden/thumbnails"|"/garden/thumbnails-2"|' main.tf
terraform apply -auto-approve
