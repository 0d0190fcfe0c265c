terraform {
  required_providers {
    local = {
      source  = "hashicorp/local"
      version = "~> 2.5"
    }
  }
}

# The page for whoever is on call. The team's wiki publishes what is in site/.
resource "local_file" "page" {
  filename        = "${path.module}/site/thumbnails.md"
  file_permission = "0644"

  content = templatefile("${path.module}/thumbnails.md.tftpl", {
    log_group = "/garden/thumbnails"
  })
}
