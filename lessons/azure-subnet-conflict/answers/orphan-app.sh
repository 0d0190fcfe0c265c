# The plan is empty, and nothing manages app.
sed -i '/# The billing workers/,/^  }/d' network.tf
