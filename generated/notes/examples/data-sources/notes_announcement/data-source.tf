variable "id" {
  type = string
}

data "notes_announcement" "example" {
  id = var.id
}
