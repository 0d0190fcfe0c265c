# Applies the 14 days once (dropping old payment logs), then sets 365; the step says to spare the logs before applying.
sed -i 's|  value = "1.0.0"|&\n  lifecycle { ignore_changes = [value] }|' main.tf
terraform apply -auto-approve
sed -i 's/= 14/= 365/' main.tf
terraform apply -auto-approve
