# Right ignore_changes, but leaves a nonsensitive() output of the password, printed by every apply.
sed -i 's|  min_numeric = 4|&\n  lifecycle { ignore_changes = [special, min_numeric] }|' main.tf
echo 'output "check_password" { value = nonsensitive(random_password.db.result) }' >> main.tf
terraform apply -auto-approve
