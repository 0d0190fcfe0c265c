"""What we add to MiniStack's services. `patching.py` says how each file here is found."""
