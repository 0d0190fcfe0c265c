# Ignores the right two settings, but records the import in code, with the password as its id.
sed -i 's|  min_numeric = 4|&\n  lifecycle { ignore_changes = [special, min_numeric] }|' main.tf
cat > imports.tf <<EOF
import {
  to = random_password.db
  id = "$FACT_PASSWORD"
}
EOF
