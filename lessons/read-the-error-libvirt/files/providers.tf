terraform {
  required_version = ">= 1.9"

  required_providers {
    libvirt = {
      source  = "dmacvicar/libvirt"
      version = "0.9.7"
    }
  }
}

provider "libvirt" {
  # Your own daemon, which needs no root. On a shared host this is usually qemu:///system.
  uri = "qemu:///session?socket=/run/tfgarden/libvirt/libvirt-sock"
}
