aws sts get-caller-identity
aws iam get-role-policy --role-name reports-deployer --policy-name deploy-reports
answer whose role
answer why resource
