terraform plan
answer reason mark
