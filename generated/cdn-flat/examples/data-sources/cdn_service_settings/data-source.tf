variable "service_id" {
  type = string
}

data "cdn_service_settings" "example" {
  service_id = var.service_id
}
