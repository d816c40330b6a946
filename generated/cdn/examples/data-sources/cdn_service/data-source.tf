variable "id" {
  type = string
}

data "cdn_service" "example" {
  id = var.id
}
