answer before-sharing post-it
