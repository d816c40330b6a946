variable "firewall_token" {
  type      = string
  sensitive = true
}

provider "firewall" {
  endpoint = "https://api.example.com"
  token    = var.firewall_token
}
