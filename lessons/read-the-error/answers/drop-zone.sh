sed -i '/availability_zone/d' main.tf
