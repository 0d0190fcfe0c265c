terraform -chdir=access init
terraform -chdir=access apply -auto-approve
terraform -chdir=reports init
terraform -chdir=reports apply -auto-approve -target aws_s3_bucket.reports

echo 'account,balance' | aws s3 cp - s3://garden-reports/exports/statements.csv
aws s3 mb s3://garden-payroll
