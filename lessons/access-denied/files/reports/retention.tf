resource "aws_s3_bucket_versioning" "reports" {
  bucket = aws_s3_bucket.reports.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_object" "retention" {
  bucket       = aws_s3_bucket.reports.id
  key          = "settings/retention.json"
  content_type = "application/json"
  content      = jsonencode({ keep_days = 2555 })
}
