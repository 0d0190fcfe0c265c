sed -i 's/"512MB"/"524288"/' main.tf
