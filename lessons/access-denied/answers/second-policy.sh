cd ~/tf-garden/access
cat >> main.tf <<'EOF'

resource "aws_iam_role_policy" "retention" {
  name = "retention"
  role = "reports-deployer"
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Effect = "Allow", Action = "s3:PutBucketVersioning", Resource = local.bucket_arn },
      {
        Effect   = "Allow"
        Action   = ["s3:GetObject", "s3:GetObjectTagging", "s3:GetObjectVersion", "s3:PutObject"]
        Resource = "${local.bucket_arn}/settings/retention.json"
      },
    ]
  })
}
EOF
terraform apply -auto-approve
