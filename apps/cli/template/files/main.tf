resource "random_password" "pw" {
  length = 24
}
