variable "project" {
  type = string
}

data "platform_project_database" "example" {
  project = var.project
  id      = 1
}
