cat > /tmp/input.hcl <<'HCL'
    input = "{\"scheduled_time\":\"<aws.scheduler.scheduled-time>\"}"
HCL
sed -i -e '/^    input = /{r /tmp/input.hcl' -e 'd}' modules/reports/main.tf
sed -i 's/cron(0 2/cron(0 3/' modules/reports/main.tf
terraform apply -auto-approve -replace=module.reports.aws_scheduler_schedule.nightly
