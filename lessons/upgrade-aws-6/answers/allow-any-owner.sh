sed -i 's/vpc      = true/domain   = "vpc"/' relay.tf
sed -i 's/cpu_core_count .*/cpu_options {\n    core_count       = 2/; s/cpu_threads_per_core .*/  threads_per_core = 1\n  }/' relay.tf
sed -i 's/most_recent = true/&\n  allow_unsafe_filter = true/' relay.tf
sed -i '/stage_name/d' api.tf
sed -i 's/aws_api_gateway_deployment.tracking/aws_api_gateway_stage.live/' outputs.tf
cat >> api.tf <<'HCL'

resource "aws_api_gateway_stage" "live" {
  rest_api_id   = aws_api_gateway_rest_api.tracking.id
  deployment_id = aws_api_gateway_deployment.tracking.id
  stage_name    = "live"
}

import {
  to = aws_api_gateway_stage.live
  id = "${aws_api_gateway_rest_api.tracking.id}/live"
}
HCL
