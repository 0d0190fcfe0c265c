"""AWS, emulated by LocalStack."""
