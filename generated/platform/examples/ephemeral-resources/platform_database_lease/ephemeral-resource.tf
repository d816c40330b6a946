variable "project" {
  type = string
}

ephemeral "platform_database_lease" "example" {
  project = var.project
  id      = 1
}
