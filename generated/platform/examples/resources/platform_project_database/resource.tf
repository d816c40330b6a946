variable "project" {
  type = string
}

variable "engine" {
  type = string
}

resource "platform_project_database" "example" {
  project = var.project
  name    = "example"
  engine  = var.engine
}
