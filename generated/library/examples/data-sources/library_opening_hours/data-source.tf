variable "branch" {
  type = string
}

data "library_opening_hours" "example" {
  branch = var.branch
}
