terraform validate
answer culprit format
answer what-validate-proves fits-together
