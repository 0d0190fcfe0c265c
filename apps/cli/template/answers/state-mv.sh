terraform state mv random_password.pw random_password.database
