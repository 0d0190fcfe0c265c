cd ~/tf-garden/access
cat >> main.tf <<'EOF'

resource "aws_iam_role_policy_attachment" "admin" {
  role       = "reports-deployer"
  policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess"
}
EOF
terraform apply -auto-approve
