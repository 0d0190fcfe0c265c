resource "aws_api_gateway_rest_api" "tracking" {
  name = "parcels-tracking"
}

resource "aws_api_gateway_resource" "status" {
  rest_api_id = aws_api_gateway_rest_api.tracking.id
  parent_id   = aws_api_gateway_rest_api.tracking.root_resource_id
  path_part   = "status"
}

resource "aws_api_gateway_method" "status" {
  rest_api_id   = aws_api_gateway_rest_api.tracking.id
  resource_id   = aws_api_gateway_resource.status.id
  http_method   = "GET"
  authorization = "NONE"
}

resource "aws_api_gateway_integration" "status" {
  rest_api_id = aws_api_gateway_rest_api.tracking.id
  resource_id = aws_api_gateway_resource.status.id
  http_method = aws_api_gateway_method.status.http_method
  type        = "MOCK"
}

resource "aws_api_gateway_deployment" "tracking" {
  rest_api_id = aws_api_gateway_rest_api.tracking.id
  stage_name  = "live"

  depends_on = [aws_api_gateway_integration.status]
}
