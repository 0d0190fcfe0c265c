answer escape '&lt;'
