variable "service_id" {
  type = string
}

data "cdn_service_domain" "example" {
  service_id = var.service_id
  name       = "www.example.com"
}
