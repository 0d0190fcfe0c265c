sed -i 's/vpc      = true/domain   = "vpc"/' relay.tf
sed -i 's/cpu_core_count .*/cpu_options {\n    core_count       = 2/; s/cpu_threads_per_core .*/  threads_per_core = 1\n  }/' relay.tf
sed -i 's/most_recent = true/&\n  owners      = ["099720109477"] # Canonical/' relay.tf
sed -i '/stage_name/d' api.tf
sed -i 's|aws_api_gateway_deployment.tracking.invoke_url|"'"$FACT_URL"'"|' outputs.tf
