sed -i 's/"512MB"/512/' main.tf
