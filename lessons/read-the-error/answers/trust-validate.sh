answer culprit worker
answer what-validate-proves will-apply
