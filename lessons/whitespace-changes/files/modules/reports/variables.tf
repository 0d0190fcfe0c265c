variable "function_arn" {
  description = "The function that builds the report."
  type        = string
}

variable "role_arn" {
  description = "The role that the scheduler takes to call it."
  type        = string
}
