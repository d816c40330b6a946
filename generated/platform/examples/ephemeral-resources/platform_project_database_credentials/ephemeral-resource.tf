variable "project" {
  type = string
}

ephemeral "platform_project_database_credentials" "example" {
  project = var.project
  id      = 1
}
