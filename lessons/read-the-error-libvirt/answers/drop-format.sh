sed -i '/^  format   = /d' main.tf
