variable "id" {
  type = string
}

ephemeral "logs_sink" "example" {
  id = var.id
}
