resource "aws_s3_bucket" "demo" {
  bucket = "garden-cycle-${random_id.suffix.hex}"
}

resource "aws_s3_bucket_policy" "demo" {
  bucket = aws_s3_bucket.demo.id

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Sid       = "ReadWithSuffixTag"
      Effect    = "Allow"
      Principal = "*"
      Action    = "s3:GetObject"
      Resource  = "${aws_s3_bucket.demo.arn}/*"
      Condition = {
        StringEquals = {
          "aws:RequestTag/SuffixHex" = random_id.suffix.hex
        }
      }
    }]
  })
}

resource "random_id" "suffix" {
  byte_length = 4

  # Draw a new suffix whenever the bucket or its policy is replaced.
  keepers = {
    bucket = aws_s3_bucket.demo.id
    policy = aws_s3_bucket_policy.demo.id
  }
}
