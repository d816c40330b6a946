variable "project" {
  type = string
}

list "platform_project_database" "example" {
  provider = platform

  config {
    project = var.project
  }
}
