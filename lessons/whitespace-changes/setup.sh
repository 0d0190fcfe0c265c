# Made with the CLI: had Terraform made it, the live value would be escaped too, and there would be no diff.
aws scheduler create-schedule --name nightly --schedule-expression 'cron(0 2 * * ? *)' \
  --schedule-expression-timezone UTC --state ENABLED --flexible-time-window Mode=OFF \
  --target "$(jq -n '{
    Arn: "arn:aws:lambda:us-east-1:000000000000:function:build-report",
    RoleArn: "arn:aws:iam::000000000000:role/report-scheduler",
    Input: ({scheduled_time: "<aws.scheduler.scheduled-time>"} | tojson)
  }')"
terraform init
terraform import module.reports.aws_scheduler_schedule.nightly default/nightly
