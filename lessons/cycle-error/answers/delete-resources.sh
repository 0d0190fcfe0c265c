sed -i '/^resource/,$d' main.tf
