answer why order
