variable "service_id" {
  type = string
}

data "cdn_service_healthcheck" "example" {
  service_id = var.service_id
  name       = "example"
}
