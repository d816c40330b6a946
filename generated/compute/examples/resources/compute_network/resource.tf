variable "range" {
  type = string
}

resource "compute_network" "example" {
  range = var.range
}
