touch runbook/thumbnails.md.tftpl
chmod 777 runbook/site
terraform -chdir=runbook apply -auto-approve
