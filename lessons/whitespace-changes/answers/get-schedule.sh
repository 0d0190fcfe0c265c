aws scheduler get-schedule --name nightly --query Target.Input --output text
answer right-side live
