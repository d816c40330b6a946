variable "id" {
  type = string
}

data "library_member" "example" {
  id = var.id
}
