terraform {
  required_version = ">= 1.9"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.70"
    }
    random = {
      source  = "hashicorp/random"
      version = "~> 3.6"
    }
  }
}

# The endpoint and the dummy keys come from the environment: see `env | grep AWS`.
provider "aws" {
  region = "us-east-1"
}
