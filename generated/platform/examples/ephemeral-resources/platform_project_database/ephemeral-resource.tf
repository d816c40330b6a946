variable "project" {
  type = string
}

ephemeral "platform_project_database" "example" {
  project = var.project
  id      = 1
}
