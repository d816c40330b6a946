variable "service_id" {
  type = string
}

data "cdn_service_acl" "example" {
  service_id = var.service_id
  name       = "example"
}
