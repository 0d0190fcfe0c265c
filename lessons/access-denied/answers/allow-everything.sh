cd ~/tf-garden/access
sed -i '/ManageSettings/,/}/ s/= \[.*/= ["*"]/' main.tf
terraform apply -auto-approve
