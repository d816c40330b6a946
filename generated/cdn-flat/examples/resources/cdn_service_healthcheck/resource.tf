variable "path" {
  type = string
}

resource "cdn_service" "example" {
  name = "example"
}

resource "cdn_service_healthcheck" "example" {
  service_id = cdn_service.example.id
  name       = "example"
  path       = var.path
}

resource "cdn_service_activation" "example" {
  service_id = cdn_service.example.id
  components = [cdn_service_healthcheck.example.revision]
}
