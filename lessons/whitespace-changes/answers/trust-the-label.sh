answer label spaces
