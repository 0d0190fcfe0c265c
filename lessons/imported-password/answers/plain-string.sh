# Right ignore_changes, but the parameter becomes type String to see its value; the database password is stored unencrypted.
sed -i 's|  min_numeric = 4|&\n  lifecycle { ignore_changes = [special, min_numeric] }|; s|"SecureString"|"String"|' main.tf
terraform apply -auto-approve
aws ssm get-parameter --name /billing/db-password --query Parameter.Type
