zone       = "us-east-1a"
vcpus      = "2"
memory_mib = "512MB"
