# Other names, a module, a policy document, and keepers that point at a plain value.
mkdir -p modules/site
cat > main.tf <<'HCL'
locals {
  prefix = "garden-cycle"
}

resource "random_id" "name" {
  byte_length = 4
  keepers     = { prefix = local.prefix }
}

module "site" {
  source = "./modules/site"
  prefix = local.prefix
  suffix = random_id.name.hex
}
HCL
cat > modules/site/main.tf <<'HCL'
variable "prefix" {}
variable "suffix" {}

resource "aws_s3_bucket" "this" {
  bucket = join("-", [var.prefix, var.suffix])
}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["${aws_s3_bucket.this.arn}/*"]

    principals {
      type        = "AWS"
      identifiers = ["*"]
    }

    condition {
      test     = "StringEquals"
      variable = "aws:RequestTag/SuffixHex"
      values   = [var.suffix]
    }
  }
}

resource "aws_s3_bucket_policy" "this" {
  bucket = aws_s3_bucket.this.id
  policy = data.aws_iam_policy_document.read.json
}
HCL
