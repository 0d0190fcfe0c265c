sed -i 's/log_group\.logs\./log_group.worker./' main.tf
