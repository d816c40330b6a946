variable "portal_token" {
  type      = string
  sensitive = true
}

provider "portal" {
  endpoint = "https://api.example.com"
  token    = var.portal_token
}
