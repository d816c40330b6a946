variable "id" {
  type = string
}

data "directory_policy" "example" {
  id = var.id
}
