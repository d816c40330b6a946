variable "id" {
  type = string
}

data "compute_network" "example" {
  id = var.id
}
