sed -i 's/"database"/"pw"/' main.tf
