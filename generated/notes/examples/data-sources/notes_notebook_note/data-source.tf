variable "notebook_id" {
  type = number
}

data "notes_notebook_note" "example" {
  notebook_id = var.notebook_id
  slug        = "example"
}
