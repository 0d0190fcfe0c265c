sed -i '/variable "memory_mib"/,$ s/= number/= any/' variables.tf
