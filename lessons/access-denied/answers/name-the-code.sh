answer refused AccessDenied
