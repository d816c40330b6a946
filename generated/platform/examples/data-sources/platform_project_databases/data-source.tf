variable "project" {
  type = string
}

data "platform_project_databases" "example" {
  project = var.project
}
