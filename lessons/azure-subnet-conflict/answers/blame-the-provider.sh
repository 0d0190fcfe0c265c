answer cause identity
