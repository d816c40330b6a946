variable "id" {
  type = string
}

data "storage_file" "example" {
  id = var.id
}
