# The nightly job reads settings/, and writes customers' statements to exports/.
resource "aws_s3_bucket" "reports" {
  bucket = "garden-reports"

  tags = {
    Team = "reports"
  }
}
