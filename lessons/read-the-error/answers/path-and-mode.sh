sed -i 's|/thumbnails.md.tftpl|/templates/thumbnails.md.tftpl|' runbook/main.tf
chmod u+w runbook/site
terraform -chdir=runbook apply -auto-approve
