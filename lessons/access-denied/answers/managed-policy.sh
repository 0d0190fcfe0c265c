cd ~/tf-garden/access
cat >> main.tf <<'EOF'

resource "aws_iam_policy" "settings" {
  name = "reports-settings"
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Effect = "Allow", Action = "s3:PutBucketVersioning", Resource = local.bucket_arn },
      {
        Effect = "Allow"
        Action = [
          "s3:Get*", "s3:List*", "s3:PutObject", "s3:PutObjectTagging", "s3:PutObjectVersionTagging",
          "s3:DeleteObject*", "s3:AbortMultipartUpload", "s3:RestoreObject",
        ]
        Resource = "${local.bucket_arn}/settings/*"
      },
    ]
  })
}

resource "aws_iam_role_policy_attachment" "settings" {
  role       = "reports-deployer"
  policy_arn = aws_iam_policy.settings.arn
}
EOF
terraform apply -auto-approve
