"""A stand-in for Azure Resource Manager: resource groups and a few network types, with Azure's rules."""
