sed -i 's/"512MB"/524288/; s/vcpu   = 2/vcpu   = 1/' main.tf
