variable "id" {
  type = string
}

data "logs_sink" "example" {
  id = var.id
}
