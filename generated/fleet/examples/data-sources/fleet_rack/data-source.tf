variable "id" {
  type = string
}

data "fleet_rack" "example" {
  id = var.id
}
