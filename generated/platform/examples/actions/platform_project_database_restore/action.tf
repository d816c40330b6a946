variable "project" {
  type = string
}

action "platform_project_database_restore" "example" {
  config {
    project     = var.project
    id          = 1
    backup_name = "example"
  }
}
