variable "zone" {
  description = "Where the workers run: beside the photo store, since traffic between zones costs money."
  type        = string
}

variable "vcpus" {
  description = "The fewest processors that a worker needs."
  type        = number
}

variable "memory_mib" {
  description = "The least memory that a worker needs, in MiB."
  type        = number
}
