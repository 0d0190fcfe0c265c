cat > /tmp/input.hcl <<'HCL'
    input = chomp(<<-JSON
      {"scheduled_time":"<aws.scheduler.scheduled-time>"}
    JSON
    )
HCL
sed -i -e '/^    input = /{r /tmp/input.hcl' -e 'd}' modules/reports/main.tf
