sed -i 's/"512MB"/"512MiB"/' main.tf
