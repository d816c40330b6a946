variable "id" {
  type = string
}

data "compute_cluster" "example" {
  id = var.id
}
