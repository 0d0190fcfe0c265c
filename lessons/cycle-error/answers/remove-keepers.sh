sed -i '/# Draw a new suffix/,/^  }/d' main.tf
terraform fmt
