cat >> main.tf <<'HCL'

moved {
  from = random_password.pw
  to   = random_password.database
}
HCL
