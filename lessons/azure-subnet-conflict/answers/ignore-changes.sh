sed -i '/# The billing workers/i\  lifecycle { ignore_changes = [subnet] }' network.tf
