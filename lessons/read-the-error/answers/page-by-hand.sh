sed -i '/^resource/,$d' runbook/main.tf
chmod u+w runbook/site
sed 's|${log_group}|/garden/thumbnails|' runbook/templates/thumbnails.md.tftpl > runbook/site/thumbnails.md
