variable "id" {
  type = string
}

data "compute_volume" "example" {
  id = var.id
}
