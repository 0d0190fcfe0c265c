cat > /tmp/input.hcl <<'HCL'
    input = replace(replace(jsonencode({ scheduled_time = "<aws.scheduler.scheduled-time>" }), "\\u003c", "<"), "\\u003e", ">")
HCL
sed -i -e '/^    input = /{r /tmp/input.hcl' -e 'd}' modules/reports/main.tf
