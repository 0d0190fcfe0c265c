answer whose user
answer why resource
