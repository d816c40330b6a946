variable "id" {
  type = string
}

ephemeral "library_member" "example" {
  id = var.id
}
