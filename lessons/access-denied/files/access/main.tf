locals {
  bucket_arn = "arn:aws:s3:::garden-reports"
}

data "aws_iam_policy_document" "deployer" {
  statement {
    sid       = "ReadBucket"
    actions   = ["s3:Get*", "s3:ListBucket", "s3:ListTagsForResource"]
    resources = [local.bucket_arn]
  }

  statement {
    sid       = "ChangeBucket"
    actions   = ["s3:PutBucketTagging", "s3:TagResource", "s3:UntagResource"]
    resources = [local.bucket_arn]
  }

  statement {
    sid       = "ManageSettings"
    actions   = ["s3:GetObject", "s3:GetObjectTagging", "s3:GetObjectVersion", "s3:PutObject"]
    resources = [local.bucket_arn]
  }
}

resource "aws_iam_role_policy" "deployer" {
  name   = "deploy-reports"
  role   = "reports-deployer"
  policy = data.aws_iam_policy_document.deployer.json
}
