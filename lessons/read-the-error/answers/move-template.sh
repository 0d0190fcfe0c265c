mv runbook/templates/thumbnails.md.tftpl runbook/
chmod 755 runbook/site
terraform -chdir=runbook apply -auto-approve
