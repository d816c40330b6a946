variable "id" {
  type = string
}

data "directory_group" "example" {
  id = var.id
}
