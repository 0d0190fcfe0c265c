output "relay_address" {
  value = aws_eip.relay.public_ip
}

output "tracking_url" {
  value = aws_api_gateway_deployment.tracking.invoke_url
}
