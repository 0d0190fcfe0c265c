sed -i '/bucket = "garden-cycle/a\  depends_on = [random_id.suffix]' main.tf
