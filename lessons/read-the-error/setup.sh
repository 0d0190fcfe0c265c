terraform init
terraform -chdir=runbook init
chmod 555 runbook/site

# The prototype's log group, made by hand.
aws logs create-log-group --log-group-name /garden/thumbnails
aws logs put-retention-policy --log-group-name /garden/thumbnails --retention-in-days 90
aws logs create-log-stream --log-group-name /garden/thumbnails --log-stream-name prototype
now=$(date +%s%3N)
aws logs put-log-events --log-group-name /garden/thumbnails --log-stream-name prototype --log-events \
  "timestamp=$now,message=order 1041: 12 photos resized and billed" \
  "timestamp=$now,message=order 1042: 3 photos resized and billed"
