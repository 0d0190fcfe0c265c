answer warnings all
