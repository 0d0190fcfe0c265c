sed -i '/variable "memory_mib"/,$ s/= number/= any/' variables.tf
sed -i 's/var\.memory_mib/1024/' main.tf
