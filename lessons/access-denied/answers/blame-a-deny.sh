answer whose role
answer why deny
