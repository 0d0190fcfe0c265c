cat > /tmp/input.hcl <<'HCL'
    input = "{\"scheduled_time\":\"<aws.scheduler.scheduled-time>\"}"
HCL
sed -i -e '/^    input = /{r /tmp/input.hcl' -e 'd}' modules/reports/main.tf
