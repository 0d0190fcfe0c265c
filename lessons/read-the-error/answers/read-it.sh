terraform validate
answer culprit availability_zone
answer what-validate-proves fits-together
