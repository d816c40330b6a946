variable "id" {
  type = string
}

data "hosting_database" "example" {
  id = var.id
}
