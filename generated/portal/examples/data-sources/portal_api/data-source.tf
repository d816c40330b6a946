variable "api_id" {
  type = string
}

data "portal_api" "example" {
  api_id = var.api_id
}
