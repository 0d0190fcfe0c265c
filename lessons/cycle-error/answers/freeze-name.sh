sed -i '/# Draw a new suffix/,/^  }/d' main.tf
sed -i 's/garden-cycle-${random_id.suffix.hex}/garden-cycle-0a1b2c3d/' main.tf
