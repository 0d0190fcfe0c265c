terraform state rm module.reports
: > main.tf
