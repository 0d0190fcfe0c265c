terraform state list
terraform show
TF_LOG=DEBUG TF_LOG_PATH=/tmp/debug.log terraform plan
answer before-sharing read-it
