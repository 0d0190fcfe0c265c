answer reason code
